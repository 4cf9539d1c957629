# The guide listens, thinks and answers, steps round to look behind, and jogs off.
#   poise render examples/gaze.scenario.yaml --camera body -o gaze.gif
character: builtin:guide
duration: 20
limits: {gaze: 1, nan: 0}
script:
  - {at: 0.5, partner: [0.6, 1.7, 2], dialogue: listening}
  - {at: 2.5, head: tilt}
  - {at: 4, dialogue: thinking}
  - {at: 7, dialogue: speaking, energy: 0.7, head: nod}
  - {at: 9, pointAt: [3, 2, 1], hold: 1.5}
  - {at: 12, dialogue: idle, lookAt: [-3, 2, -2]}
  - {at: 15, stopLooking: true, moveTo: [[-4, 0, -3], [-4, 0, 2]], gait: jog}
