model: builtin:guide
presence: {}
sockets:
  hilt: {joint: rightHand, position: [-0.07, -0.03, 0.05], atRest: true}
  tip: {joint: rightHand, position: [-0.07, -0.03, 0.9], atRest: true}
config:
  feet: {actions: true, stairs: true}
  locomotion: {lean: true}
set:
  idle: Idle
  locomotion:
    gaits:
      - {name: walk, forward: Walk, backward: WalkBack, left: StrafeLeft, right: StrafeRight}
      - {name: jog, forward: Jog}
      - {name: sprint, forward: Sprint}
    stances:
      crouch: {idle: CrouchIdle, gaits: {name: walk, forward: CrouchWalk}}
    air: {takeOff: TakeOff, fall: Fall, landings: Land}
  aim: {level: AimLevel, up: AimUp, down: AimDown, twoHanded: true}
controller:
  initial: move
  rules: [{duration: 0.2, inertial: true}]
  states:
    move: # It plays nothing, so locomotion shows.
      responses:
        - {event: attack, when: {parameter: locomotion.grounded}, target: {targetState: attack1}}
        - {event: dodge, when: {parameter: locomotion.grounded}, target: {targetState: dodge}}
    busy: {movement: locked, suppress: [aim, gaze, head]}
    attack1:
      parent: busy
      next: move
      timeline: [{type: play, clip: Attack1, options: &lunge {repeat: 1, warpTo: {target: foe, window: lunge}}}]
      responses: [{event: attack, when: {window: combo}, target: {targetState: attack2}}]
    attack2:
      parent: busy
      next: move
      timeline: [{type: play, clip: Attack2, options: *lunge}]
      responses: [{event: attack, when: {window: combo}, target: {targetState: attack3}}]
    attack3: {parent: busy, next: move, timeline: [{type: play, clip: Attack3, options: *lunge}]}
    dodge: {parent: busy, next: move, timeline: [{type: play, clip: Dodge, options: {repeat: 1, warpTo: cover}}]}
    dead: {parent: busy, suppress: presence, timeline: [{type: play, clip: Death, end: hold}]}
  responses: [{event: die, target: {targetState: dead}}]
