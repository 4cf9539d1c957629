version: 1
model: builtin:guide
sockets:
  muzzle: {joint: rightHand, position: [-0.1, 0, 0.05], rotation: [0, -90, 0], atRest: true}
curves:
  Attack1: {glow: [[0, 0], [0.4, 1]]}
hands: {}
impulse: {frequency: 2.5, damping: 0.5}
ragdoll: {getUp: [fromBack, fromFront], masks: leftArm}
config:
  transitions: inertial
  startPhase: random
  speedSpread: 0.05
  feet: {actions: true, stairs: true}
  locomotion: {lean: true, gravity: 12, fallHeight: 0.6}
  point: {finger: true}
set:
  idle: Idle
  locomotion:
    gaits:
      - {name: walk, forward: Walk, backward: WalkBack, left: StrafeLeft, right: StrafeRight}
      - {name: jog, forward: Jog}
      - Sprint
    stances:
      crouch: {idle: CrouchIdle, gaits: CrouchWalk}
    air: {takeOff: TakeOff, fall: Fall, landings: Land}
  aim: {with: muzzle, level: AimLevel, up: AimUp, down: AimDown, twoHanded: true}
  actions:
    dodge: Dodge
    wave: {clip: Wave, mask: upper, space: model}
    die: {clip: Death, end: hold}
    fromBack: GetUpBack
    fromFront: GetUpFront
controller:
  initial: free
  states:
    free:
      responses: [{event: attack, when: {parameter: locomotion.grounded}, target: {targetState: slash}}]
    slash:
      movement: locked
      inertial: true
      suppress: aim
      next: free
      timeline: [{type: play, clip: Attack1, options: {repeat: 1, warpTo: {target: foe, window: lunge}}}]
