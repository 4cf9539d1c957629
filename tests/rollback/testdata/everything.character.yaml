# Every feature of a game character, on the Quaternius library.
model: ../../../../shared/assets/quaternius/AnimationLibrary_Godot_Standard.gltf
presence: {}
cuts:
  GetUp: {clip: Death01, reverse: true}
markers:
  Sword_Attack_RM: [{name: hit, time: 0.3, duration: 0.3}]
curves:
  Sword_Attack_RM: {glow: [[0, 0], [0.5, 1]]}
sockets:
  muzzle: {joint: rightHand, position: [0, 0.2, 0.05]}
config:
  transitions: inertial
  startPhase: random
  speedSpread: 0.1
  feet: {actions: true, stairs: true}
  locomotion: {lean: true, fallHeight: 0.6}
  point: {finger: true}
set:
  idle: [Idle_Loop, Sword_Idle]
  talk: Idle_Talking_Loop
  locomotion:
    gaits: [Walk_Loop, Jog_Fwd_Loop, Sprint_Loop]
    stances:
      crouch: {idle: Crouch_Idle_Loop, gaits: Crouch_Fwd_Loop}
      swim: {idle: Swim_Idle_Loop, gaits: {forward: Swim_Fwd_Loop, speed: 1}, afloat: true}
    air: {takeOff: Jump_Start, fall: Jump_Loop, landings: Jump_Land}
  aim: {with: muzzle, level: Pistol_Aim_Neutral, up: Pistol_Aim_Up, down: Pistol_Aim_Down, twoHanded: true}
  actions:
    roll: Roll_RM
    reload: {clip: Pistol_Reload, mask: upper, space: model}
    die: {clip: Death01, end: hold}
    sit: {intro: Sitting_Enter, clip: Sitting_Idle_Loop, outro: Sitting_Exit, loop: hold, allowOverlays: true}
    getUp: GetUp
ragdoll: {getUp: getUp, masks: leftArm}
controller:
  initial: move
  states:
    move:
      transition: 0.2
      responses:
        - when: [{parameter: locomotion.speed, op: ">", value: 5}]
          target: {targetState: pump}
    pump:
      transition: 0.2
      timeline: [{type: play, clip: Sprint_Loop, options: {mask: arms, sync: {target: locomotion, follow: true}}}]
    attack:
      movement: locked
      inertial: true
      suppress: [aim, reach, presence]
      next: move
      timeline: [{type: play, clip: Sword_Attack_RM, options: {repeat: 1, warpTo: foe}}]
    sneak:
      stance: crouch
      timeline: [{type: play, clip: Pistol_Idle_Loop, options: {mask: upper, space: model, startPhase: random}}]
  responses:
    - {event: attack, target: {targetState: attack, force: true}}
    - {event: sneak, target: {targetState: sneak}}
    - {event: move, target: {targetState: move}}
