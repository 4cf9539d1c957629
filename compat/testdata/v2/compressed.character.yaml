version: 1
model: ../v1/figure.glb
compression: {error: 0.1, shell: 50, morph: 0.0005}
set:
  idle: Idle
  locomotion: {walk: Walk}
