# The follower on mesh2motion's fox, which is not part of this repository: point model at your copy.
model: ../../../shared/assets/mesh2motion/fox-animations.glb
scale: 0.6
legs: auto
cuts: {RunLoop: {clip: Run, loop: true}} # Run does not end as it begins.
config:
  feet: {stairs: true}
  locomotion: {fallHeight: 0.5}
set:
  idle: Idle
  locomotion: {gaits: [Walk, RunLoop], air: {fall: Fall}}
