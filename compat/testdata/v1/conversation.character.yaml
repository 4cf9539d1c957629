model: figure.glb
clips: gestures.glb
set:
  idle: Idle
  talk: Talk
  actions: {listen: {clip: Think, mask: upper}, shrug: Shrug, wave: Wave}
conversation:
  only: [lifecycle]
  listen: listen
  apology: shrug
  leave: wave
  queue: 8
  timeouts: {startScene: 1, loadEnvironment: 2, loadCharacter: 3, checkService: 4, syncAssets: 5, bargeIn: 6, reply: 0.5, stall: 7}
  stream: {rate: 10, joints: [rightUpperArm, rightLowerArm], mask: upper, morphs: [smile], buffer: 4, start: 0.3, resume: 0.4, fadeIn: 0.2, fadeOut: 0.25}
  driver: {interrupted: 0.2, reacting: 0.3, thinkingMin: 0.1, thinkingMax: 2, silence: 0.4, settling: 0.5, attending: 9, blend: 0.15}
