character: stream.character.yaml
duration: 3
ticks: [50000000x40, 25000000x40]
script:
  - {at: 0.1, signal: userSpeaking}
  - {at: 0.5, signalOff: userSpeaking, signal: commit}
  - {at: 1, openStream: true, signal: characterSpeaking, chunk: {data: AAAAAAAAgD4AAAA/AABAPwAAgD8AAEA/AAAAPwAAgD4=, ticket: 1}}
  - {at: 1.7, interruptStream: true, signal: interrupt}
  - {at: 2, report: {position: [0, 0, 1], yaw: 20, velocity: [0, 0, 0], scale: 1, desiredSpeed: 0, steering: 20, distanceLeft: 0}}
  - {at: 2.1, setGround: [[0.02], [0, 0, 1, 0]]}
