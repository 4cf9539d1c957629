version: 1
character: layers.character.yaml
duration: 10
rate: 20
seed: 18446744073709551615
ground: {slope: 5, direction: 10, from: 0.5, step: 0.3}
walls: [{point: [3, 0, 0], normal: [-1, 0, 0]}]
limits: {slide: 9, worstSlide: 99, slip: 8, penetration: 7, hover: 6, pointing: 180, jump: 5, jumpAngle: 179, nan: 0, rest: 1}
script:
  - {warp: {position: [0.1, 0, 0], yaw: 5}, emotion: doubt, partner: [0, 1.6, 3], config: {locomotion: {footIK: true}}}
  - {at: 0.1, dialogue: speaking, energy: 0.8, speechLeft: 3}
  - {at: 0.2, moveTo: [[0, 0, 2], [1, 0, 3]], gait: walk}
  - {at: 0.8, pointAt: [3, 1.6, 6], hold: 2}
  - {at: 1.2, track: [2, 1.8, 6], beat: 0.7}
  - {at: 1.4, action: hello, weight: 0.5, fadeIn: 0.4, fadeOut: 0.1, speed: 1.1}
  - {at: 2.2, stopAction: now, stopPointing: true, speechLeft: never, clearPartner: true}
  - {at: 2.6, cue: unsure, stopMoving: true}
  - {at: 3, dialogue: listening, face: 100}
  - {at: 4, audio: line.wav, profile: calm}
  - {at: 4.8, stopAudio: true, profile: ""}
  - at: 5
    host: {position: [2.5, 0, 2], yaw: 90, scale: 1.2, velocity: [1, 0, 0], turnRate: 10, obey: false, desiredSpeed: 1, steering: 95, distanceLeft: 3}
  - {at: 5.9, takeRoot: true}
  - {at: 6, setRoot: {position: [2, 0, 2], yaw: 0}}
  - {at: 6.1, action: sit, anchor: {position: [2, 0, 2.2], yaw: 10}, hold: 0.5}
