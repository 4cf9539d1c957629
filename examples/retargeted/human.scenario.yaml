# Retargeted clips, and for the pointing, a mirrored one.
character: human.character.yaml
duration: 8
limits: {slide: 0.02, penetration: 0.005, nan: 0, rest: 0}
script:
  - {at: 0.2, dialogue: speaking, energy: 0.7}
  - {at: 0.8, moveTo: [0, 0, 1.5], gait: walk}
  - {at: 2.6, pointAt: [-2, 1.3, 4], hold: 0.5}
  - {at: 4.5, dialogue: idle, action: rollRm}
  - {at: 6.5, action: test}
