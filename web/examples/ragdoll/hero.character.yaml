# The guide, with a socket for each body of the physics. They are all along the character's own
# axes as it stands at rest, so the limits in ragdoll.js do not depend on those of its joints.
model: builtin:guide
set:
  idle: Idle
  locomotion: {walk: Walk}
  actions: {upFromBack: GetUpBack, upFromFront: GetUpFront}
ragdoll: {getUp: [upFromBack, upFromFront]}
sockets:
  pelvis: {joint: hips, atRest: true}
  trunk: {joint: chest, atRest: true}
  skull: {joint: head, atRest: true}
  crown: {joint: head, position: [0, 0.12, 0], atRest: true}
  leftArm: {joint: leftUpperArm, atRest: true}
  leftForearm: {joint: leftLowerArm, atRest: true}
  rightArm: {joint: rightUpperArm, atRest: true}
  rightForearm: {joint: rightLowerArm, atRest: true}
  leftThigh: {joint: leftUpperLeg, atRest: true}
  leftShin: {joint: leftLowerLeg, atRest: true}
  leftShoe: {joint: leftFoot, atRest: true}
  rightThigh: {joint: rightUpperLeg, atRest: true}
  rightShin: {joint: rightLowerLeg, atRest: true}
  rightShoe: {joint: rightFoot, atRest: true}
