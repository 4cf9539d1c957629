model: figure.glb
clips: gestures.glb
markers:
  Walk: [{name: left, time: 0.1}, {name: right, time: 0.6}]
  Jog: [{name: left, time: 0.05}, {name: right, time: 0.4}]
  PointLeft: [{name: hit, time: 0.3, duration: 0.4, payload: 7}]
controller:
  parameters: {speed: 0.5, pace: 1.5, armed: false}
  capacities: {playbacks: 12, sideFlows: 3, queue: 4, stack: 5, mailbox: 6, deferred: 7}
  maxTransitions: 9
  blends:
    slow: {parameters: speed, children: [{clip: Idle, at: 0}, {clip: Walk, at: 1}]}
    gait: {parameters: [speed, pace], children: [{blend: slow, at: [0, 1]}, {clip: Jog, at: [3, 2]}]}
  initial: ground
  rules:
    - {duration: 0.2, curve: smoothstep}
    - {from: "mo*", to: run, sync: {mode: marker}}
    - {name: dash, from: ground, to: run, duration: 0.4}
  responses:
    - {event: noise, target: ignore}
    - {event: hush, target: consume, exclusive: true}
    - {event: back, target: pop}
    - {event: hum, target: {ignore: true}}
    - {event: cough, target: {consume: true}}
    - {event: undo, target: {pop: true}}
  states:
    ground:
      initial: move
      onEnter: {type: emit, event: grounded, payload: [1, two]}
      responses:
        - event: jab
          when: [{parameter: speed, op: "<", value: 3}, {state: guard, machine: arms, not: true}]
          target: {targetState: jab, transition: 0.3, curve: linear, force: true, returnTo: true, returnTransition: 0.25}
        - {event: dash, target: {rule: dash, keepStack: true}}
    move:
      parent: ground
      timeline: {steps: [{type: play, blend: gait, id: legs}]}
      responses:
        - {event: wave, onActive: keep, target: {steps: {type: play, clip: Wave, options: {repeat: 1, mask: rightArm, additive: true}}}}
    run:
      parent: ground
      timeline: [{type: play, clip: Jog, options: {id: legs, speedRatio: pace}}]
      responses:
        - {event: rest, onActive: {fadeOut: 0.1}, target: {targetState: move, sync: {mode: normalized, offset: 0.5}}}
    jab:
      transition: 0.1
      onExit: {type: set, parameter: armed, value: true}
      onBlended: {type: send, event: noise, payload: 3}
      timeline:
        - type: play
          clip: PointLeft
          id: fist
          options: {repeat: 1, speedRatio: 0.8, weight: 0.9, fadeIn: 0.1, completionFadeOut: 0.2, range: {start: {frame: 3}, end: 0.9}}
        - type: parallel
          join: any
          steps:
            - {type: sequence, steps: [{type: waitMarker, marker: hit, target: fist}, {type: waitFrame, frame: 15}, {type: emit, event: landed}]}
            - {type: waitEvent, event: never}
        - {type: wait, seconds: 0.2}
        - {type: stop, target: fist, options: {fadeOut: 0.1}}
      responses:
        - {event: again, when: {window: hit}, enqueue: true, target: {targetState: recover}}
    recover:
      next: move
      timeline: [{type: play, clip: Shrug, wait: complete, options: {repeat: 1, range: {start: {time: 0.1}, end: 0.4}}}]
  machines:
    - name: arms
      mask: arms
      rank: 1500
      maxTransitions: 4
      initial: free
      rules: {to: guard, duration: 0.3}
      responses: {event: drop, target: {targetState: free, returnTo: guard}}
      states:
        free:
          timeline: [{type: wait, seconds: 60}]
          responses: {when: {parameter: armed}, target: {targetState: guard}}
        guard:
          timeline:
            - type: play
              clip: Walk
              options: {range: {start: left, end: {marker: right}}, sync: {target: controller/legs, mode: time, offset: 0.1, wrap: false, follow: true}}
