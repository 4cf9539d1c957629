schema: 1
id: com.example.base
name: Standing and walking
version: 1.2.3
enable: true
conflicts: [com.example.rival]
api: 1
entrypoint: base:create
visibility: public
python_exports: []
runtime_requirements: {}
runtime_profiles: {}
nodes: {}
events:
  walk: {slot: stick, value: 1}
  halt: {slot: stick, value: 0}
  honk: horn
speed_profiles:
  walk: {vx_scale: 2, vx_min: -0.5, vx_max: 1.5, vy_scale: 0.5, vy_min: -0.25, vy_max: 0.75, yaw_scale: 3, yaw_min: -1, yaw_max: 2}
transition_profiles:
  soft:
    type: sequence
    steps:
      - {type: hold, duration: 0.1}
      - {type: entry_gain_ramp, duration: 0.3, kp_from: zero, kd_from: current}
states:
  stand:
    id: 7
    manifest: {label: Stand, priority: 9, index: 3, group: Base, icon: feet, confirm: true, confirm_message: Stop?, colour: [0, 1, 0]}
    clip: Idle
    gains: {kp: 80, kd: {hips: 4, head: 2}}
    inference_hz: 50
  walk:
    label: Walk
    priority: 5
    index: 1
    group: Base
    icon: boot
    confirm: true
    confirm_message: Go?
    clip: Walk
    speed_profile: walk
    gains: {kp: 120, kd: 6}
routes:
  - {from: stand, event: walk, to: walk, action: lamp}
  - {from: walk, event: halt, to: stand, transition: soft, delay: 0.2}
actions:
  - {from: walk, event: honk, action: honk, manifest: {label: Honk}}
