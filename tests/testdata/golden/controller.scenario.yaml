# A blend, a second machine over it, and a state with a marker that returns.
character: controller.character.yaml
duration: 4
rate: 30
script:
  - {at: 0.2, set: {speed: 2}}
  - {at: 0.6, dispatch: guard}
  - {at: 1.3, dispatch: relax}
  - {at: 1.8, dispatch: jab}
