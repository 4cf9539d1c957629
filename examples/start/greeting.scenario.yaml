character: hero.character.yaml
duration: 6
limits: {slide: 0.15, penetration: 0.02, nan: 0, rest: 0}
script:
  - {at: 0.5, dialogue: speaking, energy: 0.8, speechLeft: 4}
  - {at: 1, moveTo: [0, 0, 2], gait: walk}
  - {at: 3.5, pointAt: [2, 1.5, 5], hold: 1}
