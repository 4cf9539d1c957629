version: 1
model: builtin:guide
set:
  idle: Idle
  locomotion: {walk: Walk}
  talk: Talk
  actions:
    me: {clip: GestureMe, mask: arms, tags: [me]}
presence:
  gaze: {eyes: {side: 30}, dialogue: {speaking: {aversion: 0.1}}}
  blink: {every: 1.5, spread: 0.5}
  breath: {rate: 16}
  head: {brows: 0.6}
  lips: {blend: 0.06, words: {me: [mine, moi]}}
  face:
    fade: 0.2
    bindings:
      wink: {eyeBlinkLeft: 1}
  constraints: {}
  springs:
    chains: [{root: ponytail2, stiffness: 0.8, drag: 0.2}]
    colliders: [{joint: spine, to: chest, radius: 0.1}]
