version: 1
model: figure.glb
clips:
  - {file: gestures.glb, prefix: my, rename: {Shrug: Unsure}, roles: {upperChest: none}}
mirror: {PointRight: PointLeft, TurnRight90: TurnLeft90, WalkStopRight: WalkStopLeft}
roles: {head: head, leftShoulder: none}
masks:
  nod: {neck: 0.5, head: 1}
  hands: [leftHand, rightHand]
markers:
  myWave:
    - {name: peak, id: first, time: 0.4, duration: 0.2, payload: {side: right, heights: [1, 2.5]}}
    - {name: late, frame: 20}
    - {name: over, time: end}
profile: layers.profile.yaml
profiles:
  calm: {set: {idle: Think}, config: {liveliness: 0.5}}
  same: layers.profile.yaml
set:
  actions:
    wave:
      clip: myWave
      mask: upper
      loop: 2
      aliases: [hello]
      tags: [greeting]
      speed: 1.25
      weight: 0.9
      fadeIn: 0.15
      fadeOut: 200000000ns
config:
  talk: {weight: 0.85}
