model: avatar.vrm
clips:
  - library.glb
  - wave.vrma
  - {file: Walking.glb, rename: {mixamo.com: Walk}}
  - {file: mocap.glb, prefix: mocap/, roles: {leftLowerArm: Bone.014}}
  - {file: builtin:mannequin, prefix: stock/}
mirror:
  PointRight: PointLeft
set:
  idle: Idle
  locomotion: {walk: Walk}
  talk: stock/Talk
  pointing: [PointLeft, PointRight]
