# The arm rises, follows a moved target and is lowered.
duration: 3
rate: 30
script:
  - {at: 0.1, pointAt: [3, 1.6, 4]}
  - {at: 1.1, track: [1, 2.5, 4]}
  - {at: 1.8, stopPointing: true}
