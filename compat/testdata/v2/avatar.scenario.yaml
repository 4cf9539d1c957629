version: 1
character: avatar.character.yaml
duration: 2
rate: 20
script:
  - {at: 0, lookAt: [2, 2, 3]}
  - {at: 0.1, action: hop}
  - {at: 1.2, dialogue: speaking}
