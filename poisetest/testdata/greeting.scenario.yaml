duration: 0.25
script:
  - {at: 0.1, action: wave}
