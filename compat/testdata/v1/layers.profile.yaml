# Every config key is here, and none has its default.
version: 1
set:
  idle: [Idle, {clip: Think, weight: 0.25, emotions: {doubt: 8}}]
  locomotion:
    walk: Walk
    jog: Jog
    backward: Walk
    strafeLeft: Walk
    strafeRight: Walk
    walkStarts: {forward: WalkStart, left90: WalkStart, right90: WalkStart, left180: WalkStart, right180: WalkStart}
    jogStarts: WalkStart
    walkStops: {left: WalkStopLeft, right: WalkStopRight, slow: WalkStopLeft, abrupt: WalkStopRight}
    jogStops: {plant: WalkStopLeft, abrupt: WalkStopRight}
    walkToJog: {left: Jog, right: Jog}
    jogToWalk: {left: Walk, right: Walk}
    turns: {left90: TurnLeft90, right90: TurnRight90, left180: TurnLeft90, right180: TurnRight90}
  talk:
    - {clip: Talk, weight: 2, emotions: {doubt: 0.5}, mask: arms, intro: Unsure, outro: Unsure, walking: Talk}
  listen: {clip: Think, mask: nod, additive: true}
  think: Think
  pointing:
    - {clip: PointLeft, arm: left, apex: 0.5, direction: [0.3, 0, 1], blendOut: true}
    - PointRight
  actions:
    sit: {intro: SitDown, clip: Sit, outro: StandUp, loop: hold, allowOverlays: true}
    shrug: {clip: Unsure, mask: hands, loop: once, interruptible: false, tags: [unsure, beat, ambient]}
config:
  liveliness: 1.1
  calmness: 0.9
  curve: smootherstep
  idle: {crossfade: 0.5, intervalMin: 2, intervalMax: 3}
  locomotion:
    walkSpeed: 1.25
    jogSpeed: 2.7
    acceleration: 5
    turnRate: 300
    autoJogDistance: 5
    minJogDistance: 4
    speedSmoothing: 0.1
    crossfade: 0.2
    rateMin: 0.8
    rateMax: 1.3
    turnAngle: 55
    turn180Angle: 140
    handoff: 0.8
    slowStopFraction: 0.5
    plantedStopTravel: 1
    plantedWalkStops: true
    footIK: false
  talk:
    fadeIn: 0.4
    fadeOut: 0.7
    weight: 0.6
    lowEnergy: 0.3
    energySmoothing: 0.08
    releaseLead: 0.5
    releaseDelay: 0.1
    releaseSpeed: 0.3
    switchOnLoop: false
    crossfade: 0.4
    outroMax: 0.6
    listenFadeIn: 0.6
    thinkDelay: 0.2
    freeze: 0.2
    interruptScale: 0.5
  walkingTalk: {mode: softened, weight: 0.6, softWeight: 0.5, blend: 0.3}
  beat: {enabled: false, weight: 1.2, refractory: 1, minEnergy: 0.4, minRise: 1.1, cueGap: 2, cueCooldown: 3}
  action: {fadeIn: 0.2, fadeOut: 0.3, chain: 0.1, weight: 0.95}
  point: {fade: 0.25, reaim: 0.2, weight: 0.9, glance: 0.7}
  proximity: {near: 1, nearScale: 0.8, far: 5, farScale: 1.1, smoothing: 0.4}
  ambient: {enabled: true, delay: 9, interval: 15, distance: 3}
