model: builtin:mannequin
markers:
  PointRight: [{name: hit, time: 0.5}]
controller:
  parameters: {speed: 0}
  blends:
    gait: {parameters: [speed], children: [{clip: Idle, at: 0}, {clip: Walk, at: 1.3}, {clip: Jog, at: 2.8}]}
  machines:
    - name: body
      initial: move
      states:
        move:
          transition: 0.2
          timeline: {steps: [{type: play, blend: gait}]}
          responses: [{event: jab, target: {targetState: jab, returnTo: true}}]
        jab:
          transition: 0.15
          timeline:
            steps:
              - {type: play, clip: PointRight, options: {repeat: 1}}
              - {type: waitMarker, marker: hit}
              - {type: emit, event: landed}
    - name: upper
      mask: upper
      initial: free
      states:
        free:
          transition: 0.25
          responses: [{event: guard, target: {targetState: guard}}]
        guard:
          transition: 0.25
          timeline: {steps: [{type: play, clip: Think}]}
          responses: [{event: relax, target: {targetState: free}}]
