# Talk passes to the walking layer and back.
duration: 4
rate: 30
script:
  - {at: 0, config: {beat: {enabled: false}}, dialogue: speaking, energy: 0.8}
  - {at: 0.7, moveTo: [0, 0, 2], gait: walk}
