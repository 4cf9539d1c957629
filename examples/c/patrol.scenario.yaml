# What main.c does, as a scenario. Both give the same hash for every tick.
character: guard.character.yaml
duration: 12
seed: 7

script:
  - {at: 0.5, dialogue: speaking, energy: 0.3, speechLeft: 6}
  - {at: 1.5, energy: 0.9}
  - {at: 2, energy: 0.4, moveTo: [[0, 0, 2], [1.5, 0, 4]], gait: walk}
  - {at: 4, pointAt: [3, 1.6, 7]}
  - {at: 5, track: [4, 2, 5]}
  - {at: 6, stopPointing: true}
  - {at: 7, dialogue: idle, face: 180, config: {liveliness: 1.5}}
  - {at: 8, set: {pace: 1.5}, dispatch: noise}
  - {at: 10, action: signal, speed: 1.25}
