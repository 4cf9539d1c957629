# A wave that is cut short by sitting, with its intro and outro.
duration: 5
rate: 30
script:
  - {at: 0.1, action: wave}
  - {at: 0.9, action: sit, hold: 0.5}
