# A conversation with no network: a stall, a barge-in, a failure and a farewell.
version: 1
character: avatar.character.yaml
duration: 26
script:
  - {at: 0, condition: [frontendReady, userStartGame]}
  - {at: 0.1, condition: done} # The environment,
  - {at: 0.2, condition: done} # the character
  - {at: 0.3, condition: done} # and the service.
  - {at: 0.4, chunk: {clip: Wave, end: true}, condition: done}

  - {at: 4, condition: userStartRecording}
  - {at: 5, condition: userStopRecording}
  - {at: 6, chunk: {clip: Stretch, duration: 1.5}}
  - {at: 9, chunk: {clip: Stretch, duration: 4}}
  - {at: 10, condition: userInterruptAnimation}
  - {at: 10.1, condition: done}

  - {at: 12, condition: userStopRecording}
  - {at: 14.5, condition: {name: failed, reason: the service is down}}

  - {at: 19, condition: userStartRecording}
  - {at: 20, condition: userStopRecording}
  - {at: 21.5, condition: leave}
