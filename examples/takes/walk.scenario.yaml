character: hero.character.yaml
duration: 7
limits: {slide: 0.02, drift: 0.3}
script:
  - {at: 0.5, moveTo: [0, 0, 4]}
  - {at: 5, action: step}
