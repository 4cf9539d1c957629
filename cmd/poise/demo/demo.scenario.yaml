# The guide greets a visitor, listens, thinks, and then shows them the way.
version: 1
character: builtin:guide
duration: 17
seed: 1
limits: {slide: 0.1, penetration: 0.01, pointing: 2, gaze: 1, nan: 0, rest: 0}

script:
  - {at: 0, partner: [0, 1.65, 2], dialogue: attending, expression: {happy: 0.35}}
  - {at: 0.2, action: wave, expression: {happy: 0.9}}
  - {at: 0.6, say: {timing: hello.json}}
  - {at: 2.7, dialogue: listening, expression: {happy: 0.25}}
  - {at: 3.1, head: nod}
  - {at: 3.9, dialogue: thinking, expression: {}}
  - {at: 6, say: {timing: follow.json}, expression: {surprised: 0.5}}
  - {at: 7.2, expression: {happy: 0.6}}
  - {at: 8, clearPartner: true, moveTo: [0.4, 0, 4], gait: walk}
  - {at: 8.9, say: {timing: path.json}}
  - {at: 10.6, moveTo: [0.8, 0, 9], gait: jog}
  - {at: 13.6, pointAt: [5, 2.6, 13.5], hold: 1.4}
  - {at: 14, say: {timing: look.json}}
  - {at: 15.5, partner: [1, 1.65, 11], dialogue: attending, expression: {happy: 0.9}}
