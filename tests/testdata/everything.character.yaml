model: builtin:mannequin
set:
  idle: [Idle, IdleShift]
  locomotion:
    walk: Walk
    jog: Jog
    walkStarts: {forward: WalkStart, left90: WalkStartLeft90}
    jogStops: {plant: JogStop, abrupt: JogStopAbrupt}
    turns: {left90: TurnLeft90, right90: TurnRight90}
  talk: [{clip: Talk, intro: TalkIntro, outro: TalkOutro}, {clip: TalkOpen, emotions: {joy: 4}}]
  listen: Listen
  think: Think
  pointing: [PointLeft, PointRight]
  actions:
    wave: {clip: Wave, mask: upper, tags: [greeting]}
    sit: {intro: SitDown, clip: Sit, outro: StandUp, loop: hold, allowOverlays: true}
    step: {clip: Step, interruptible: false}
profiles:
  calm: {set: {idle: IdleShift}, config: {liveliness: 0.5}}
markers:
  PointLeft: [{name: lift, time: 0, payload: {side: left}}]
  PointRight: [{name: lift, time: 0, payload: [right]}]
  Step: [{name: plant, time: 0.4, duration: 0.2, payload: 7}]
controller:
  initial: free
  parameters: {pace: 0}
  states:
    free:
      transition: 0.4
      responses: [{event: go, target: {targetState: stepping}}]
    stepping:
      transition: 0.3
      timeline:
        steps:
          - {type: emit, event: begun, payload: {strength: 2}}
          - {type: play, clip: Step, options: {repeat: 2}}
          - {type: waitMarker, marker: plant}
          - {type: wait, seconds: 0.5}
          - {type: emit, event: planted}
      responses: [{event: rest, target: {targetState: free}}]
