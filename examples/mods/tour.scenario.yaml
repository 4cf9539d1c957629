# poise render examples/mods/tour.scenario.yaml -o tour.png
character: robot.character.yaml
duration: 10
script:
  - {at: 0.3, slots: {button_b: 1}} # Wave.
  - {at: 1.7, slots: {stick: 1, button_b: 0}, velocity: {vx: 2}} # Walk off in mid-wave.
  - {at: 3.4, slots: {stick: 0}, velocity: {vx: 0}}
  - {at: 4.5, slots: {button_a: 1}} # Sit.
  - {at: 5.0, slots: {button_a: 0}}
  - {at: 7.2, slots: {button_a: 1}} # Rise.
