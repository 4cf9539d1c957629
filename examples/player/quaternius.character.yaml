# The player on Quaternius's Universal Animation Library (CC0), which is not part
# of this repository: point model at your copy. It has one sword attack, so that is played three times.
model: ../../../shared/assets/quaternius/AnimationLibrary_Godot_Standard.gltf
markers:
  Sword_Attack_RM:
    - {name: lunge, time: 0, duration: 0.45}
    - {name: hit, time: 0.33, duration: 0.17}
    - {name: combo, time: 0.95, duration: 0.4}
sockets:
  hilt: {joint: rightHand, position: [-0.07, -0.03, 0.05], atRest: true}
  tip: {joint: rightHand, position: [-0.07, -0.03, 0.9], atRest: true}
config:
  feet: {actions: true, stairs: true}
  locomotion: {lean: true}
set:
  idle: Idle_Loop
  locomotion:
    gaits:
      - {name: walk, forward: Walk_Loop}
      - {name: jog, forward: Jog_Fwd_Loop}
      - {name: sprint, forward: Sprint_Loop}
    stances:
      crouch: {idle: Crouch_Idle_Loop, gaits: {name: walk, forward: Crouch_Fwd_Loop}}
    air: {takeOff: Jump_Start, fall: Jump_Loop, landings: Jump_Land}
  aim: {level: Pistol_Aim_Neutral, up: Pistol_Aim_Up, down: Pistol_Aim_Down, twoHanded: true}
controller:
  initial: move
  rules: [{duration: 0.2, inertial: true}]
  states:
    move: # It plays nothing, so locomotion shows.
      responses:
        - {event: attack, when: {parameter: locomotion.grounded}, target: {targetState: attack1}}
        - {event: dodge, when: {parameter: locomotion.grounded}, target: {targetState: dodge}}
    busy: {movement: locked, suppress: aim}
    attack1:
      parent: busy
      next: move
      timeline: [{type: play, clip: Sword_Attack_RM, options: &lunge {repeat: 1, warpTo: {target: foe, window: lunge}}}]
      responses: [{event: attack, when: {window: combo}, target: {targetState: attack2}}]
    attack2:
      parent: busy
      next: move
      timeline: [{type: play, clip: Sword_Attack_RM, options: *lunge}]
      responses: [{event: attack, when: {window: combo}, target: {targetState: attack3}}]
    attack3: {parent: busy, next: move, timeline: [{type: play, clip: Sword_Attack_RM, options: *lunge}]}
    dodge: {parent: busy, next: move, timeline: [{type: play, clip: Roll_RM, options: {repeat: 1, warpTo: cover}}]}
    dead: {parent: busy, timeline: [{type: play, clip: Death01, end: hold}]}
  responses: [{event: die, target: {targetState: dead}}]
