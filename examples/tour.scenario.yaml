# The mannequin greets a visitor, listens, thinks, then shows them round.
version: 1
duration: 27
seed: 1
limits: {slide: 0.1, penetration: 0.01, pointing: 2, nan: 0, rest: 0}

script:
  - {at: 0.3, action: wave}
  - {at: 2.4, dialogue: listening}
  - {at: 4.4, dialogue: thinking}
  - {at: 6.6, dialogue: speaking, energy: 0.4, speechLeft: 9.5}
  - {at: 7.4, energy: 0.95}
  - {at: 8.4, energy: 0.5}
  - {at: 8.9, energy: 0.9}
  - {at: 9.4, moveTo: [[0, 0, 2], [1.5, 0, 4]], gait: walk}
  - {at: 10.6, energy: 0.4}
  - {at: 11, energy: 0.9}
  - {at: 13.2, pointAt: [5, 1.8, 5.5], hold: 1.5}
  - {at: 16.2, dialogue: idle, moveTo: [8, 0, 9], gait: jog}
  - {at: 20.4, action: sit, hold: 2.5}
  - {at: 21.6, dialogue: speaking, energy: 0.8}
  - {at: 23.4, dialogue: interrupted}
  - {at: 24.2, dialogue: idle}
