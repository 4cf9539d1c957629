id: com.example.base
name: Standing, walking and sitting
version: 1.0

events:
  walk: {slot: stick, value: 1}
  halt: {slot: stick, value: 0}
  sit: {slot: button_a, value: 1}
  risen: risen # Sent by a timeline.

speed_profiles:
  walk: {vx_min: -0.5, vx_max: 1.3, vy_scale: 0.5, yaw_scale: 1.5}

states:
  stand:
    manifest: {label: Stand, priority: 100}
    clip: Idle
    gains: {kp: 80, kd: 4}
  walk:
    manifest: {label: Walk, priority: 50}
    clip: Walk
    speed_profile: walk
    gains: {kp: 120, kd: 6}
  sit:
    manifest: {label: Sit, confirm: true, confirm_message: Is there a chair?}
    timeline:
      - {type: play, clip: SitDown, options: {repeat: 1}, wait: complete}
      - {type: play, clip: Sit}
    gains: {kp: 20, kd: 4}
  rise:
    timeline:
      - {type: play, clip: StandUp, options: {repeat: 1}, wait: complete}
      - {type: send, event: risen}
    gains: {kp: 120, kd: 6}

routes:
  - {from: stand, event: walk, to: walk}
  - {from: walk, event: halt, to: stand, delay: 0.2}
  # A state stays current until its transition ends, so these call one off.
  - {from: stand, event: halt, to: stand}
  - {from: walk, event: walk, to: walk}
  - {from: stand, event: sit, to: sit}
  - {from: sit, event: sit, to: rise}
  - {from: rise, event: risen, to: stand}
