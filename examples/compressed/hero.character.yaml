# The mannequin in a fifth of the memory. Its own clips are compressed, and so are the take,
# the cut, the mirror image, and the additives that talking while walking needs.
model: builtin:mannequin
compression: 1
clips: [../takes/take1.bvh]
cuts:
  Stride: {clip: take1, loop: true}
mirror:
  WaveLeft: Wave
set:
  idle: Idle
  locomotion: {walk: Stride, jog: Jog}
  talk: Talk
  pointing: PointRight
  actions:
    wave: {clip: WaveLeft, mask: upper}
