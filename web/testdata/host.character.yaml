# The mannequin, with something for each of the six layers and a controller.
model: builtin:mannequin
set:
  idle: [Idle, IdleShift]
  locomotion: {walk: Walk, jog: Jog}
  talk: [Talk, TalkOpen]
  pointing: [PointLeft, PointRight]
  actions:
    beat: {clip: Beat, mask: arms, tags: [beat]}
    wave: {clip: Wave, mask: upper}
    step: {clip: Step, interruptible: false}
controller:
  initial: rest
  states:
    rest:
      transition: 0.3
      responses: [{event: stretch, target: {targetState: stretch, returnTo: true}}]
    stretch:
      transition: 0.3
      timeline:
        steps:
          - {type: emit, event: began, payload: {side: "é"}}
          - {type: play, clip: Stretch, options: {repeat: 1}}
