# Written by poise init for the Mesh2Motion human, the Quaternius clips and a VRM
# animation. They are not part of this repository: point the paths at your copies.
version: 1
model: ../../../shared/assets/mesh2motion/human-male.glb
clips:
  - ../../../shared/assets/quaternius/AnimationLibrary_Godot_Standard.gltf
  - {file: ../../../shared/assets/vrm/test.vrma, rename: {0: test}}

# New clips, each the mirror image of another.
mirror:
  InteractMirrored: Interact

set:
  idle:
    - Idle_Loop  # by name
  locomotion:
    walk: Walk_Loop  # by name; 1.07 m/s
    jog: Jog_Fwd_Loop  # by name; 5.88 m/s
  talk:
    - Idle_Talking_Loop  # by name
  pointing:
    - Interact  # a guess; the left arm is out at 0.67 s
    - InteractMirrored  # the mirror image of Interact
  actions:
    jump: {clip: Jump_Loop, intro: Jump_Start, outro: Jump_Land, loop: hold}  # holds until it is stopped
    sit: {clip: Sitting_Idle_Loop, intro: Sitting_Enter, outro: Sitting_Exit, loop: hold, allowOverlays: true}  # holds until it is stopped
    spellSimple: {clip: Spell_Simple_Idle_Loop, intro: Spell_Simple_Enter, outro: Spell_Simple_Exit, loop: hold}  # holds until it is stopped
    crouchIdle: Crouch_Idle_Loop
    dance: Dance_Loop
    death01: Death01
    driving: Driving_Loop
    fixingKneeling: Fixing_Kneeling
    hitChest: Hit_Chest
    hitHead: Hit_Head
    idleTorch: Idle_Torch_Loop
    pickUpTable: PickUp_Table
    pistolAimDown: Pistol_Aim_Down
    pistolAimNeutral: Pistol_Aim_Neutral
    pistolAimUp: Pistol_Aim_Up
    pistolIdle: Pistol_Idle_Loop
    pistolReload: Pistol_Reload
    pistolShoot: Pistol_Shoot
    punchCross: Punch_Cross
    punchEnter: Punch_Enter
    punchJab: Punch_Jab
    roll: Roll
    rollRm: Roll_RM
    sittingTalking: Sitting_Talking_Loop
    spellSimpleShoot: Spell_Simple_Shoot
    swordAttack: Sword_Attack
    swordAttackRm: Sword_Attack_RM
    swordIdle: Sword_Idle
    test: test

config:
  talk: {weight: 0.8}  # how much of the talk clips shows; lower it if they are too broad

# Missing:
#   No full set of backward and strafe clips: the walk is reversed or turned at the hips.
#   No start, stop or turn clips: the character blends instead.
#   No listen clip: the character idles while it listens.
#   No think clip: the character idles while it thinks.

# Not used:
#   A_TPose
#   Crouch_Fwd_Loop (0.74 m/s)
#   Push_Loop (0.29 m/s)
#   Sprint_Loop (8.91 m/s)
#   Swim_Fwd_Loop
#   Swim_Idle_Loop (0.56 m/s)
#   Walk_Formal_Loop (1.06 m/s)
