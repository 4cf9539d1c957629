# Adds a state, and the ways into and out of it, without editing the base mod.
id: com.example.wave
name: Waving
requires:
  - {id: com.example.base, version: ">=1,<2"}

events:
  greet: {slot: button_b, value: 1}
  waved: waved # Sent by the timeline.

states:
  wave:
    manifest: {label: Wave, group: Gestures}
    timeline:
      - {type: play, clip: Wave, options: {repeat: 1}, wait: complete}
      - {type: send, event: waved}
    gains: {kp: 80, kd: 4}

routes:
  - {from: com.example.base/stand, event: greet, to: wave}
  - {from: wave, event: waved, to: com.example.base/stand}
  - from: wave
    event: com.example.base/walk
    to: com.example.base/walk
    # The wave stands still, so that it cannot end and take its other route.
    transition: {profile: blend, duration: 0.5, advance_from: false}
