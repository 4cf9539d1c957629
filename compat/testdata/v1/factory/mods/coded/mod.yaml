id: com.example.coded
states:
  sway: {factory: sway, params: {rate: 0.5, axis: x, even: true, limits: [-1, 2]}}
