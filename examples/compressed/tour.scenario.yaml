character: hero.character.yaml
duration: 9
limits: {slide: 0.02, penetration: 0.005, pointing: 2, nan: 0, rest: 0}
script:
  - {at: 0.2, action: wave}
  - {at: 1.5, dialogue: speaking, energy: 0.7, moveTo: [0, 0, 3], gait: walk}
  - {at: 4.5, pointAt: [-2, 1.3, 6], hold: 0.5}
  - {at: 6, dialogue: idle, moveTo: [3, 0, 8], gait: jog}
