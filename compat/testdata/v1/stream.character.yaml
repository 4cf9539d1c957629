model: figure.glb
set: {idle: Idle, talk: Talk}
conversation: {only: [stream, driver], stream: {rate: 10, joints: [], morphs: [head], buffer: 3}}
