character:
  file: A poise character
  from: . {Mirror Markers}
  like: profile
  required: model
  keys:
    model: A .gltf, .glb, .vrm or .bvh file, builtin:mannequin, builtin:guide or builtin:dog.
    scale: The metres in one of the model's units, such as 0.01 for centimetres. @range 0.000001,1000000 @default 1
    compression: Makes the clips take less memory, within an error at the skin. A number alone is that error. @is compression
    clips: More files of clips, retargeted if their rig differs.
    capture: What BVH files do not say of themselves. @is capture
    cuts: By new name, the spans of other clips to make clips of. @is {cut}
    rootMotion: By clip, how its travel is handed to the root. @is {rootMotion}
    mirror: By new name, the clips to make mirror images of. @is {name}
    profile: A file with a set and a config, which this file's override.
    profiles: By name, other profiles to change to while running. Each is a file, or a set and a config that override the character's own. @is {profileOrFile}
    controller: State machines whose states play clips. @is controller
    conversation: A conversation's lifecycle, streamed motion and dialogue driver. {} takes every default. @is conversation
    graph: The system file of a state graph, in place of a controller. @is graph
    masks: By name, subtrees of joints or roles. Each joint takes its nearest listed ancestor's weight. @is {mask}
    roles: By humanoid role, a joint or none, to correct what was found. @is {name}
    curves: By clip and then by name, numbers that change as it is played. @is {curves}
    legs: A creature's legs by name, or auto to find them from the rig. @is legs
    sockets: By name, places that move with a joint. @is {socket}
    markers: By clip, named times that send events as they are played. @is marker
profile:
  file: A poise profile
  from: . {Version Set Config}
  keys:
    version: The format's version. @range 1,1 @default 1
    set: Which clips are for what. @is set
    config: Tuning. @is config
profileOrFile:
  is: profile | name
mask:
  is: "{number} | [name] @range 0,1"
character.clips:
  required: file
  keys:
    file: A glTF, GLB, VRMA or BVH file, or a pattern such as takes/*.bvh.
    capture: In place of the character's, for this file. @is capture
    prefix: Put before each clip's name.
    rename: By a clip's name in the file, its name here. @is {name}
    roles: By humanoid role, a joint of this file's rig or none. @is {name}
capture:
  keys:
    unit: The metres in one of the file's units. The default is found from the figure's size. @range 0.000001,1000
    up: The axis that points up. @default auto
compression:
  required: error
  keys:
    error: How far any point of the skin may move, in millimetres. @range 0.001,1000
    shell: How far the skin is taken to lie from each joint, in millimetres. @range 1,100000 @default 30
    morph: How far a morph target's weight may change. The default is error ÷ 1000. @range 0,1
cut:
  from: . {Loop Reverse Still}
  keys:
    clip: The clip to cut from. A still cut with none is the rest pose.
    from: Seconds into the clip at which to begin.
    to: Seconds into the clip at which to end. The default is its end.
    loop: Whether to make it end as it begins. With no times, the span that loops best is found.
    speed: How much faster it plays. @range 0.01,100 @default 1
    reverse: Whether it plays backwards.
    still: Whether to hold the span's mean pose.
rootMotion:
  from: . {Axes Recentre}
  keys:
    joint: The joint or role that the root follows. The default is found from the clip.
    axes: Those along and about which it follows. The default is x, z and yaw, and y for a loop that climbs.
    recentre: Whether the clip is raw capture, which may start anywhere and face any way. A BVH file's always is.
marker:
  keys:
    name: What its events are called. The default is its id.
    id: A second name, to tell apart markers of one name.
    time: Seconds into the clip, or end. @is seconds | 'end'
    frame: In place of time, a frame at the clip's rate. @range 0,
    duration: Seconds for which it opens a window.
    payload: Any value, which its events carry.
graph:
  from: . {System Mods}
  required: system
  keys:
    system: The system file.
    mods: The folder of mods, in place of the one named mods beside the system file.

set:
  from: layers Set
  keys:
    idle: Loops for standing, drawn at random. @is variant
    locomotion: Clips for moving.
    talk: Loops for speaking. @is gesture
    listen: Loops for listening. @is gesture
    think: Loops for thinking. @is gesture
    pointing: Clips that raise an arm. @is pointing
    actions: By name, what the character does on request. @is action
    aim: What the character aims with. @is aim
variant:
  required: clip
  keys:
    clip: A clip's name or index.
    weight: How often it is drawn; 0 is never. @range 0, @default 1
    emotions: By emotion, a factor on its weight. @range 0,
gesture:
  like: variant
  required: clip
  keys:
    mask: The joints that it moves. @default upper
    additive: Whether to add its difference from its first frame. @default false
    intro: A clip to play before the loop.
    outro: A clip to play after the loop.
    walking: A clip to add to the arm swing while walking, in place of the derived one.
pointing:
  required: clip
  keys:
    clip: A clip's name or index.
    arm: The arm that it raises. Measured unless given.
    apex: Seconds until the arm is fully raised. Measured unless given.
    direction: Where it points at the apex, in model space. Measured unless given.
    blendOut: Whether to fade from the apex instead of playing the rest. @default false
curves:
  is: "{curve}"
curve:
  is: number | [curveKey]
curveKey:
  is: "[number]"
socket:
  from: . socketFile
  required: joint
  keys:
    joint: The joint or role that it moves with.
    position: Metres from the joint, along the joint's own axes.
    rotation: Its turn from those axes. A quaternion [x, y, z, w], or degrees about [x, y, z].
    atRest: Whether the position and rotation are along the character's axes instead, as it stands in its rest pose. @default false
legs:
  is: "'auto' | {leg}"
leg:
  from: . {Hip Knee Ankle Toe}
  required: [hip, toe]
  keys:
    hip: The joint that the leg swings from.
    knee: The joint that it bends at. The default is the next from the hip towards the toe.
    ankle: The joint that the foot hangs from. The default is the next from the knee.
    toe: The joint that touches the ground.
