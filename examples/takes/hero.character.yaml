# The mannequin, walking with a stride cut from a raw take. take1.bvh is the mannequin's
# own walk as a capture stage would give it: off centre, turned, noisy and not a loop.
model: builtin:mannequin
clips: ["*.bvh"]
cuts:
  Stride: {clip: take1, loop: true}
  FirstStep: {clip: take1, from: 0, to: 0.6}
  Backwards: {clip: Stride, reverse: true, speed: 0.8}
set:
  idle: Idle
  locomotion: {walk: Stride, backward: Backwards}
  actions: {step: FirstStep}
