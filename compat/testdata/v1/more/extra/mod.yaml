id: com.example.extra
requires: [{id: com.example.base, version: ">=1.2,<2"}]
events:
  greet: {slot: button, value: 2}
  done: done
states:
  wave:
    timeline:
      steps:
        - {type: play, clip: Wave, options: {repeat: 1, speedRatio: 2}, wait: complete}
        - {type: send, event: done}
  shrug: {clip: Shrug, loop: false}
routes:
  - {from: com.example.base/walk, event: greet, to: wave, transition: {profile: blend, duration: 0.8}}
  - {from: wave, event: done, to: shrug, transition: {type: hold, duration: 0.15}}
  - {from: shrug, event: done, to: com.example.base/walk, transition: cut}
