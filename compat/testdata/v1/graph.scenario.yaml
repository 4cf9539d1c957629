character: graph.character.yaml
duration: 6
rate: 20
script:
  - {at: 0.1, slots: {stick: 1}, velocity: {vx: 0.5, vy: 2, yaw: -0.25}}
  - {at: 0.9, syncSlots: {button: 5}, slots: {horn: 1}}
  - {at: 1.3, slots: {button: 2}}
  - {at: 3.5, fire: com.example.extra/done}
  - {at: 4, slots: {stick: 0}}
  - {at: 5, request: {state: com.example.extra/shrug, transition: blend, delay: 0.1}}
