# The mannequin with all six layers and a controller.
version: 1
model: builtin:mannequin

set:
  idle: [Idle, IdleShift]
  locomotion: {walk: Walk, jog: Jog}
  talk: [Talk, TalkOpen]
  pointing: [PointLeft, PointRight]
  actions:
    beat: {clip: Beat, mask: arms, tags: [beat]}
    signal: {clip: Wave, mask: upper}

controller:
  parameters: {pace: 1}
  machines:
    - name: watch
      mask: upper
      initial: calm
      rules: [{duration: 0.25}]
      states:
        calm:
          responses: [{event: noise, target: {targetState: alert}}]
        alert:
          next: calm
          timeline:
            steps:
              - {type: emit, event: alarm, payload: {level: 2}}
              - {type: play, clip: LookAround, options: {repeat: 1, speedRatio: pace}}
