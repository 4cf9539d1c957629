version: 1
character: takes.character.yaml
duration: 5
rate: 30
limits: {drift: 0.4}
script:
  - {at: 0.2, moveTo: [0, 0, 3]}
  - {at: 1, shiftOrigin: [100, 0, -50]}
  - {at: 4, action: step}
