character: controller.character.yaml
duration: 6
rate: 20
script:
  - {at: 0.1, set: {speed: 1.5}, dispatch: wave}
  - {at: 0.4, playback: {id: legs, seek: 0.2, emitEvents: true, speed: 1.2, weight: 0.8, fade: 0.1}}
  - {at: 0.6, dispatch: dash}
  - {at: 1, dispatch: hush}
  - {at: 1.1, dispatch: hum}
  - {at: 1.2, dispatch: cough, action: absent, refused: true}
  - {at: 1.2, heard: 12, set: {pace: 1.2}}
  - {at: 1.4, dispatch: jab, args: [2, true]}
  - {at: 1.5, post: again, ttl: 1}
  - {at: 3.2, freeze: arms, playback: {id: legs, paused: true}}
  - {at: 3.5, unfreeze: arms, setState: {targetState: run, transition: 0.1}}
  - {at: 3.9, dispatch: rest}
  - {at: 4.2, playback: {id: legs, stop: 0.2}, pop: arms}
  - {at: 4.6, stopMachines: 0.2}
  - {at: 5, startMachines: true, setState: recover}
