character: host.character.yaml
duration: 12
seed: 7
script:
  - {at: 0.2, action: wave}
  - {at: 1, dialogue: speaking, energy: 0.4}
  - {at: 2.5, beat: 0.9}
  - {at: 3, moveTo: [[0, 0, 2], [1.5, 0, 3]], gait: walk, energy: 0.9}
  - {at: 6.5, pointAt: [4, 1.8, 5], hold: 1}
  - {at: 9, dialogue: idle, dispatch: stretch}
