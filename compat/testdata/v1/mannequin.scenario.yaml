character: builtin:mannequin
duration: 3
rate: 20
script:
  - {dialogue: speaking, energy: 0.8, moveTo: [0, 0, 3]}
  - {at: 1, pointAt: [3, 1.6, 6]}
  - {at: 1.4, action: wave}
