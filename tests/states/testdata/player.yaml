model: builtin:mannequin
markers:
  Step: [{name: hit, time: 0.45, duration: 0.2}]
set:
  idle: Idle
  locomotion: {walk: Walk, jog: Jog}
  actions: {dodge: Step}
controller:
  initial: move
  states:
    move: # It plays nothing, so locomotion shows.
      transition: 0.2
      responses: [{event: attack, target: {targetState: attack}}]
    attack:
      movement: locked
      inertial: true
      next: move
      timeline: [{type: play, clip: Step, options: {repeat: 1, warpTo: foe}}]
    dead:
      movement: locked
      suppress: [presence, talk, aim]
      transition: 0.2
      timeline: [{type: play, clip: SitDown, options: {end: hold}}]
  responses: [{event: die, target: {targetState: dead}}]
