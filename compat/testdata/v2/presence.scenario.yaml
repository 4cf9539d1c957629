version: 1
character: presence.character.yaml
duration: 4
rate: 20
script:
  - {at: 0.1, partner: [1, 1.6, 2], expression: {happy: 0.8}}
  - {at: 0, say: {audio: ../v1/line.wav}}
  - {at: 1, say: {timing: line.json}}
  - {at: 1.2, lookAt: [-2, 2, 2], hold: 1}
  - {at: 1.4, head: nod}
  - {at: 1.5, expression: {wink: 1}, hold: 0.5}
  - {at: 2.5, faceFrames: {names: [jawOpen], start: 0, rate: 4, frames: [[0.1], [0.8], [0.2]]}}
  - {at: 3, moveTo: [0, 0, 3]}
