# The mannequin, with a conversation that streams its upper body.
version: 1
model: builtin:mannequin

set:
  idle: [Idle, IdleShift]
  talk: {clip: Talk, intro: TalkIntro, outro: TalkOutro}
  think: Think
  actions:
    listen: {clip: Listen, mask: upper}
    shrug: {clip: Shrug, mask: upper}
    wave: {clip: Wave, mask: upper}

config:
  talk: {weight: 1}

conversation:
  listen: listen
  apology: shrug
  leave: wave
  stream: {mask: upper}
