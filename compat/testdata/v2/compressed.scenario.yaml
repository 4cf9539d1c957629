version: 1
character: compressed.character.yaml
duration: 3
rate: 30
script:
  - {at: 0.2, moveTo: [0, 0, 3]}
