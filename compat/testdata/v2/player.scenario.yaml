version: 1
character: player.character.yaml
duration: 10
rate: 20
ground: {from: 3.5, step: 0.28, rise: 0.17, steps: 3}
script:
  - {at: 0, steer: [0, 2], aim: [2, 1.5, 8]}
  - {at: 0.3, jump: 3}
  - {at: 1.3, reach: {hand: left, position: [0.4, 1.2, 3]}, handShape: fist}
  - {at: 1.4, impulse: {joint: head, velocity: [1, 0, -1]}}
  - {at: 1.5, setWarpTarget: {name: foe, position: [0.3, 0, 3.2]}, dispatch: attack}
  - {at: 2.5, stopReaching: true, stopAiming: true, stance: crouch}
  - {at: 3.5, stance: stand, facing: 60, action: wave}
  - {at: 4.5, facing: travel, follow: [2, 0.51, 9], distance: 1}
  - {at: 5.2, action: dodge, warpTo: {position: [1, 0.51, 10], yaw: 20}}
  - {at: 6.5, stopMoving: true, action: die}
  - {at: 7.2, ragdoll: [{joint: hips, position: [1, 0.65, 10], rotation: [-90, 0, 0]}, {joint: head, rotation: [-80, 20, 0]}]}
  - {at: 7.6, getUp: true}
