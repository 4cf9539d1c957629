# A turning start, a walk onto a slope, a jog and a planted stop.
duration: 5
rate: 30
ground: {slope: 8, from: 1}
script:
  - {at: 0.2, moveTo: [[1.5, 0, 0], [1.5, 0, 6]], gait: walk}
  - {at: 1.8, moveTo: [1.5, 0, 6], gait: jog}
