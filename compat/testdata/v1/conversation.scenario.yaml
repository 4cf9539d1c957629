character: conversation.character.yaml
duration: 9
rate: 20
script:
  - {condition: [frontendReady, userStartGame]}
  - {at: 0.1, condition: done}
  - {at: 0.2, condition: done}
  - {at: 0.3, condition: done}
  - {at: 0.4, chunk: {clip: Wave, from: 0.2, duration: 1.5, first: 0}, condition: done}
  - {at: 1, energy: 0.7, signal: attend}
  - at: 1.5
    chunk: {frames: [[0, 0, 0, 0, 0, 0.6, 0.8, 1, 1, 1, -0.3, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0.5]], end: true}
  - {at: 2.6, condition: userStartRecording}
  - {at: 3, condition: userStopRecording}
  - {at: 3.1, condition: {name: failed, ticket: 1, reason: stale}}
  - {at: 6.5, condition: userStartRecording}
  - {at: 6.8, condition: userStopRecording}
  - {at: 6.9, condition: leave}
