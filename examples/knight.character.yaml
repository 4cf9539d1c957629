# The knight from Kay Lousberg's KayKit Adventurers pack (CC0), which is not
# part of this repository: point model at your copy. It has no talking clip, so
# a spell stands in, and it points with the procedural arms.
version: 1
model: ../../shared/assets/kaykit/Knight.glb

set:
  idle: [Idle, Unarmed_Idle]
  locomotion:
    walk: Walking_A
    jog: Running_B
    backward: Walking_Backwards
  talk: Spellcasting
  actions:
    cheer: {clip: Cheer, mask: upper, tags: [greeting]}
    chop: 1H_Melee_Attack_Chop
    dodge: {clip: Dodge_Backward, interruptible: false}
    sit: {intro: Sit_Chair_Down, clip: Sit_Chair_Idle, outro: Sit_Chair_StandUp, loop: hold, allowOverlays: true}
