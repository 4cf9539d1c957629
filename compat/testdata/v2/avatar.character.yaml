# A very small avatar that has a little of everything that a compiled file stores of a model.
version: 1
model: avatar.gltf
scale: 1.25
curves:
  Hop: {glow: [[0, 0], [0.5, 1], [1, 0.25]]}
sockets:
  grip: {joint: leftHand, position: [0.125, 0, 0]}
set:
  idle: &still Idle
  talk: {clip: Nod, additive: true}
  listen: *still
  actions:
    hop: {<<: {mask: full}, clip: Hop}
presence: {}
