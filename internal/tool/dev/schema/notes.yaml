# What the schemas say that Go's types do not. Commands and features are not here, since
# their declarations say it all; see declared.go. Each entry is a shape of value:
#
#   file      the title of a kind of file, which then gets a schema
#   from      where the keys are, unless a struct's field leads here: "FOLDER NAME" for a
#             type or a list of keys, or "FOLDER {FIELD...}" for the struct with those
#             fields, or after "=", with no others
#   keys      a description for each, then any of "@is FORM", "@range LEAST,MOST", "@default VALUE"
#   like      another shape, whose notes serve for the keys that have none here
#   required  keys that must be given
#   ignored   keys that are allowed and not read
#   open      whether any other key is allowed
#   is        a form, in place of all those
#
# A form is name, number, integer, boolean, seconds, any, a shape, [FORM] for a list, {FORM}
# for a map, 'some words', (FOLDER LIST) for the words of a Go list, /a pattern/, or several
# joined by " | ". It is needed where a field's type does not say, as for a yamlfile.Value,
# and describes the items of a field that is a slice or a map. A struct's shape is SHAPE.KEY
# unless @is names another. compat/yaml.txt records the shapes' names, so keep them.

# ---- Characters and profiles ----

character:
  file: A poise character
  from: . {Mirror Markers}
  like: profile
  required: model
  keys:
    model: A .gltf, .glb, .vrm or .bvh file, builtin:mannequin or builtin:guide.
    scale: The metres in one of the model's units, such as 0.01 for centimetres. @range 0.000001,1000000 @default 1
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
action:
  required: clip
  keys:
    clip: The main clip's name or index.
    intro: A clip to play first.
    outro: A clip to play last.
    mask: The joints that it moves. The default is full, or as a beat or a cued gesture, arms.
    loop: How many times the main clip plays; hold is until it is stopped. @is 'once hold' | integer @range 1, @default once
    aliases: Other names to call it by.
    tags: beat, ambient, or meanings to cue it by, such as greeting.
    interruptible: Whether another action may replace it. @default true
    allowOverlays: Whether talk, beats and pointing show over it. @default false
    speed: Its playback rate; a negative one plays each clip backwards. @default 1
    weight: In place of config.action.weight.
    fadeIn: Seconds, in place of config.action.fadeIn.
    fadeOut: Seconds, in place of config.action.fadeOut.
set.locomotion:
  keys:
    walk: A loop, in place or with root motion.
    jog: A faster loop.
    backward: A loop for walking backwards.
    strafeLeft: A loop for walking to the left.
    strafeRight: A loop for walking to the right.
    walkStarts: Clips from standing into the walk. @is starts
    jogStarts: Clips from standing into the jog. @is starts
    walkStops: Clips from the walk to standing.
    jogStops: Clips from the jog to standing.
    walkToJog: Clips from the walk into the jog. @is gaitChanges
    jogToWalk: Clips from the jog into the walk. @is gaitChanges
    turns: Clips that turn on the spot. @is turns
turns:
  keys:
    left90: A clip that turns a quarter to the left.
    right90: A clip that turns a quarter to the right.
    left180: A clip that turns round to the left.
    right180: A clip that turns round to the right.
starts:
  like: turns
  keys:
    forward: A clip that sets off straight ahead.
set.locomotion.walkStops:
  keys:
    left: A stop in which the left foot plants first.
    right: A stop in which the right foot plants first.
    slow: A stop from a slow walk.
    abrupt: A stop that is asked for at once.
set.locomotion.jogStops:
  keys:
    plant: A planned stop.
    abrupt: A stop that is asked for at once.
gaitChanges:
  keys:
    left: A change off the left foot.
    right: A change off the right foot.

config:
  from: layers Config
  keys:
    liveliness: Scales talk's weight and how often beats come.
    calmness: Scales the time between idle variants.
    curve: The shape of every fade.
    idle: The change between idle variants.
    locomotion: The mover and the legs.
    talk: Talking, listening and thinking.
    walkingTalk: Talking while on the move.
    beat: Beats and cued gestures.
    action: The defaults of actions.
    point: Pointing.
    proximity: Talk's scale by the partner's distance.
    ambient: What the character does when left alone.
config.idle:
  keys:
    crossfade: Seconds to change from one variant to another.
    intervalMin: The least seconds between variants.
    intervalMax: The most seconds between variants.
config.locomotion:
  keys:
    walkSpeed: The walk's cruising speed in m/s; 0 is the clip's own.
    jogSpeed: The jog's cruising speed in m/s; 0 is the clip's own.
    acceleration: In m/s², also for braking.
    turnRate: Degrees a second.
    autoJogDistance: The gait auto jogs a route of more metres than this.
    minJogDistance: No route of fewer metres is jogged.
    speedSmoothing: Seconds over which a host's reported velocity is smoothed.
    crossfade: The least seconds for a full change of gait.
    rateMin: The slowest playback rate.
    rateMax: The fastest playback rate.
    turnAngle: Degrees from which turns and starts use their 90° clips.
    turn180Angle: Degrees from which they use their 180° clips.
    handoff: The part of a start, stop or turn that moves the root.
    slowStopFraction: Below this part of walking speed, the slow stop is used.
    plantedStopTravel: The least metres covered before a planted stop.
    plantedWalkStops: Whether walks use walkStops.left and right.
    footIK: Whether planted feet are pinned.
config.talk:
  keys:
    fadeIn: Seconds for a gesture to come in.
    fadeOut: Seconds for it to go.
    weight: Its weight at full energy.
    lowEnergy: The part of the weight that is left in silence.
    energySmoothing: Energy's time constant, in seconds.
    releaseLead: The release begins with this many seconds of speech left.
    releaseDelay: Seconds for which the weight holds before it fades.
    releaseSpeed: The playback rate during the release.
    switchOnLoop: Whether another variant is drawn at each loop.
    crossfade: Seconds to change between variants.
    outroMax: The most seconds that an outro takes.
    listenFadeIn: Seconds for listening or thinking to come in.
    thinkDelay: Seconds of thinking before it shows.
    freeze: Seconds for which an interrupted gesture stands still.
    interruptScale: Scales fadeOut after that.
config.walkingTalk:
  keys:
    mode: auto adds the gesture to the arm swing, softened overrides the swing, and suppress plays nothing.
    weight: Of the added gesture.
    softWeight: The most weight of a softened gesture.
    blend: Seconds to change between standing and walking talk.
config.beat:
  keys:
    enabled: Whether onsets of speech fire beats.
    weight: Of a beat at full strength.
    refractory: The least seconds between two beats.
    minEnergy: The least energy of an onset.
    minRise: The least rise in energy a second of an onset.
    cueGap: The least seconds between any two cued gestures.
    cueCooldown: The least seconds between two of one tag.
config.action:
  keys:
    fadeIn: Seconds for an action to come in.
    fadeOut: Seconds for it to go.
    chain: Seconds of crossfade from intro to main clip to outro, for talk too.
    weight: An action's weight.
config.point:
  keys:
    fade: Seconds for pointing to come in or go.
    reaim: Seconds to swing to a new target.
    weight: Pointing's weight.
    glance: The duration in a glance event; 0 sends none.
config.proximity:
  keys:
    near: Metres within which nearScale applies.
    far: Metres beyond which farScale applies.
    nearScale: Talk's scale with a near partner.
    farScale: Talk's scale with a far partner.
    smoothing: The scale's time constant, in seconds.
config.ambient:
  keys:
    enabled: Whether to play the actions tagged ambient.
    delay: Seconds alone before the first.
    interval: Seconds between them.
    distance: None plays with the partner within this many metres.

# ---- The controller ----

controller:
  from: controller specKeys
  like: machine
  keys:
    machines: More machines, from the lowest up. @is machine
    parameters: By name, first values. true or false makes a boolean. @is {parameter}
    blends: By name, mixes of clips by one or two parameters. @is {blend}
    capacities: Bounds on the controller's state.
parameter:
  is: number | boolean
machine:
  keys:
    name: Also the name of its port. @default controller
    initial: The state that it starts in.
    states: By name. @is {state}
    responses: Tried after those of the active states. @is response
    rules: How changes between states fade. @is rule
    maxTransitions: The most changes of state in a tick; 0 is no limit. @range 0,
    mask: For plays that name none.
    rank: Its place among the layers. The default is above locomotion and below talk.
controller.capacities:
  keys:
    playbacks: For each machine, fading ones included. @range 0,4096 @default 32
    sideFlows: For each machine. @range 0,4096 @default 16
    queue: Enqueued responses, for each machine. @range 0,4096 @default 16
    stack: States to return to, for each machine. @range 0,4096 @default 8
    mailbox: Posted events. @range 0,4096 @default 64
    deferred: Sent events, and calls from listeners and hooks. @range 0,4096 @default 64
blend:
  from: controller blendKeys
  required: [parameters, children]
  keys:
    parameters: One or two.
    children: Clips or other blends, each at a point.
blend.children:
  required: at
  keys:
    clip: A clip's name or index.
    blend: In place of clip, another blend.
    at: A number for each parameter.
state:
  from: controller stateKeys
  keys:
    parent: The state that it lies in.
    initial: The child that a parent enters. The default is its first.
    next: The state to enter on completing.
    transition: Seconds of crossfade into it.
    timeline: The steps that run on entering.
    responses: What it does about events. @is response
    onEnter: emit, send and set steps to run on entering. @is [step]
    onExit: emit, send and set steps to run on leaving. @is [step]
    onBlended: emit, send and set steps to run when the crossfade into it has ended. @is [step]
state.timeline:
  from: controller {=Steps}
  keys:
    steps: In order. @is [step]
step:
  from: controller stepKeys
  required: type
  keys:
    type: What the step does. @is (controller stepTypes)
    clip: For play, a clip's name or index. @is name
    blend: For play, a blend in place of a clip. @is name
    id: For play, what other steps call it. The default is the clip's or blend's name. @is name
    options: For play or stop. @is playOptions | stopOptions
    wait: For play, complete blocks until it has ended. @is 'complete true false' @default false
    target: For stop, waitMarker and waitFrame, a playback's id. @is name
    seconds: For wait. @is seconds
    event: For waitEvent, emit and send. @is name
    marker: For waitMarker, a marker's name or id. @is name
    frame: For waitFrame, a frame at the clip's rate. @is number @range 0,
    payload: For emit and send, any value. @is any
    parameter: For set. @is name
    value: For set. @is parameter
    steps: For sequence and parallel. @is [step]
    join: For parallel, any goes on when the first branch ends. @is 'all any' @default all
playOptions:
  from: controller playOptionKeys
  keys:
    id: What other steps call it.
    repeat: Passes; 0 is endless. @range 0, @default 0
    speedRatio: A number or a parameter. A negative one runs back from the end. @is number | /./ @range -1000,1000 @default 1
    weight: At most 1, or 1.5 if additive. @range 0,1.5 @default 1
    fadeIn: Seconds. @default 0
    completionFadeOut: Seconds for the last pose to fade.
    mask: The joints that it moves. The default is the machine's mask, or what the clip keys.
    additive: Whether to add its difference from its first frame. @default false
    range: The part of the clip to play.
    sync: Starts in step with another playback. @is sync
playOptions.range:
  keys:
    start: Seconds, a marker's name, or one of time, frame and marker. @is point | /./
    end: Seconds, a marker's name, or one of time, frame and marker. @is point | /./
point:
  from: controller pointKeys
  keys:
    time: Seconds into the clip.
    frame: A frame at the clip's rate. @range 0,
    marker: A marker's name or id.
stopOptions:
  from: controller {=FadeOut}
  keys:
    fadeOut: Seconds to fade over.
sync:
  keys:
    target: A playback's id, or machine/id. A change of state takes none.
    mode: Copies the fraction of the range, the time, or the fraction between two markers. @default normalized
    offset: Cycles to add, or seconds in the mode time. @default 0
    wrap: If false, the position is limited to the range. @default true
    follow: Whether to keep the source's cycle length while it exists. @default false
response:
  from: controller responseKeys
  keys:
    event: Without one, the response enters its state as soon as its tests hold.
    when: Tests, all of which must hold. @is test
    target: What happens. @is target | 'pop consume ignore'
    onActive: Whether steps replace the main flow or run beside it, or how long the outgoing side fades. @is 'stop keep' | stopOptions @default stop
    enqueue: Whether to wait until the main flow has ended. @default false
    exclusive: Whether to keep the event from later machines. @default false
test:
  keys:
    parameter: Compared with value, or with none, must be true.
    op: The comparison. @is '< <= == != >= >' @default ==
    value: What the parameter is compared with. @is parameter
    state: A state that must be active.
    window: A marker whose window must be open.
    machine: Whose state or window. The default is the response's own.
    not: Turns the test round. @default false
target:
  from: controller targetKeys
  keys:
    targetState: The state to enter.
    rule: In place of targetState, a named rule that leads from the current state.
    transition: Seconds of crossfade, over any rule's.
    curve: The crossfade's shape, over any rule's.
    sync: Starts the new state in step with the old. @is sync
    force: Whether to enter again if the state is active. @default false
    returnTo: A state to return to on completing; true is the current one. @is boolean | name
    returnTransition: Seconds of crossfade on the way back.
    keepStack: Whether to keep the states that were to be returned to. @default false
    steps: Steps to run, in place of a change of state. @is [step]
    pop: Returns to the state on top of the stack.
    consume: Takes the event and does nothing.
    ignore: Hides the event from the rest of the machine.
rule:
  keys:
    name: Makes the rule apply only when a target asks for it.
    from: A state, a prefix such as walk*, or *. @default *
    to: A state, a prefix such as walk*, or *. @default *
    duration: Seconds of crossfade.
    curve: The crossfade's shape. If nothing sets it, linear.
    sync: Starts the new state in step with the old. @is sync

# ---- Conversations ----

conversation:
  from: controller/conversation Spec
  keys:
    only: The parts to run. The default is all three.
    listen: An action that loops while the user speaks.
    apology: An action that plays after a failure.
    leave: An action that plays at the farewell.
    queue: How many conditions may be posted between two ticks. @range 1,4096
    timeouts: Seconds before the lifecycle fails; 0 waits for ever.
    stream: What streamed frames hold, and how they are played.
    driver: How long the dialogue states last.
conversation.timeouts:
  keys:
    startScene: Seconds for the scene to start.
    loadEnvironment: Seconds for the environment to load.
    loadCharacter: Seconds for the character to load.
    checkService: Seconds for the service to answer.
    syncAssets: Seconds for the assets and the opening line.
    bargeIn: Seconds for the host to stop the audio.
    reply: Seconds without a chunk before a reply is ready.
    stall: Seconds without a chunk once frames have run out.
conversation.stream:
  keys:
    rate: Frames a second. @range 0.1,1000
    joints: A frame's joints, in order. The default is all that the mask covers; [] streams the face alone.
    mask: Weighs the joints. @default full
    morphs: A frame's morph weights, in order, by target or by joint.
    buffer: How many seconds ahead of the playhead frames may lie.
    start: Seconds of frames needed to start.
    resume: Seconds of frames needed to go on after an underrun.
    fadeIn: Seconds, for the stream and the three actions.
    fadeOut: Seconds, for the stream and the three actions.
conversation.driver:
  keys:
    interrupted: Seconds that this state lasts.
    reacting: Seconds that this state lasts.
    thinkingMin: The least seconds of thinking.
    thinkingMax: The most seconds of thinking.
    silence: Seconds of the user's silence that end listening.
    settling: Seconds that this state lasts.
    attending: Seconds that this state lasts.
    blend: Seconds for the reading's blend weight to reach 1.

# ---- State graphs ----

system:
  file: The system file of a poise state graph
  from: controller/graph systemKeys
  required: [initial_state, default_transition]
  ignored: [logging, control_runtime]
  keys:
    initial_state: A state's full name, as mod-id/name. @is name
    default_transition: The profile of routes that name none. @is name
    transition_profiles: By name, transitions for every mod. @is {transition}
    mod_paths: More folders to search for mods. @is [name]
    graph: Checks and diagrams. @is system.graph
    states: Ignored with a warning; states come from mods. @is any
    remote_events: Ignored with a warning; events come from mods. @is any
system.graph:
  from: controller/graph {Validate Export}
  keys:
    validate: Whether loading checks the graph's shape. @default true
    export: Where poise graph export writes.
system.graph.export:
  keys:
    dot: A file for Graphviz.
    mermaid: A file for Mermaid.
transition:
  from: controller/graph {SampleFrom}
  keys:
    type: What it shows.
    profile: In a route, a profile whose keys the others replace. @is name
    duration: Seconds.
    curve: Of a running_blend. @default smoothstep
    sample_from: Whether a running_blend shows the source's frames, not its last. @default true
    sample_to: Whether it shows the target's frames, not its first. @default true
    advance_from: Whether the source's clock runs. @default true
    advance_to: Whether the target's clock runs. @default false
    kp_from: Where an entry_gain_ramp's stiffness begins. @default current
    kd_from: Where its damping begins. @default target
    steps: Of a sequence, in order. @is [transition]
mod:
  file: A mod of a poise state graph
  from: controller/graph modKeys
  required: id
  ignored: [api, entrypoint, visibility, python_exports, runtime_requirements, runtime_profiles, nodes]
  keys:
    id: Such as com.example.walking. @is /^[a-z0-9]+([._-][a-z0-9]+)+$/
    schema: The format's version. @is integer @range 1,1 @default 1
    name: A title. @is name
    version: Dotted integers. @is name @default 0
    enable: false skips the mod. @is boolean @default true
    requires: The mods whose names it uses. @is [requirement]
    conflicts: The ids of mods that must not be enabled with it. @is [name]
    events: By local name. Each fires when a slot changes. @is {mod.event}
    states: By local name. @is {mod.state}
    speed_profiles: By local name, how states shape the velocity command. @is {speedProfile}
    transition_profiles: By local name. @is {transition}
    routes: What events do in states. @is [route]
    actions: Routes that a host's menus can list. @is [mod.action]
requirement:
  from: controller/graph {ID Version}
  required: id
  keys:
    id: A mod's id.
    version: Clauses that must all hold, such as ">=1,<2". @is name
mod.event:
  from: controller/graph {=Slot Value}
  required: slot
  keys:
    slot: An integer that the host sets.
    value: What the slot must change to. Without one, any change fires.
manifest:
  from: controller/graph manifestKeys
  open: true
  keys:
    label: What menus call it. @is name
    priority: States without an index are listed by falling priority. @is integer @default 0
    index: Its place in a menu. @is integer @range 0,
    group: A heading for menus. @is name
    icon: An icon for menus. @is name
    confirm: Whether the host should ask its user first. @is boolean @default false
    confirm_message: What to ask. @is name
mod.state:
  from: controller/graph stateKeys
  like: manifest
  ignored: inference_hz
  keys:
    id: A number for hosts. The default comes from its full name. @is integer @range 0,2147483647
    manifest: For the host's menus. Other keys are kept for the host. @is manifest
    clip: A clip to play. @is name
    loop: Whether the clip plays over and over. @is boolean @default true
    timeline: The controller's steps, in place of a clip. @is state.timeline
    factory: The name of Go code that makes the frames, in place of a clip. @is name
    params: For the factory. @is {any}
    gains: For a host that drives joints. @is gains
    speed_profile: Shapes the velocity command. Without one, the result is zero. @is name
gains:
  from: controller/graph {=Kp Kd}
  keys:
    kp: Stiffness, for all joints or by joint. @is number | {number} @range 0,
    kd: Damping, for all joints or by joint. @is number | {number} @range 0,
speedProfile:
  from: controller/graph {VXScale}
  keys:
    vx_scale: Multiplies the forward command. @default 1
    vx_min: Its least value after that.
    vx_max: Its greatest value after that.
    vy_scale: Multiplies the sideways command. @default 1
    vy_min: Its least value after that.
    vy_max: Its greatest value after that.
    yaw_scale: Multiplies the turning command. @default 1
    yaw_min: Its least value after that.
    yaw_max: Its greatest value after that.
route:
  from: controller/graph {actionKeys Delay}
  required: [from, event]
  keys:
    from: The state in which it applies.
    event: The event that fires it.
    to: The state that it leads to.
    action: A name to offer the host, and then the state's code.
    transition: A profile's name, a transition, or a profile with some keys replaced. @is transition | name
    delay: Seconds before the transition starts.
mod.action:
  from: controller/graph {actionKeys Manifest}
  like: route
  required: [from, event, action, manifest]
  keys:
    manifest: For the host's menus. It needs a label. @is manifest

# ---- Scenarios ----

scenario:
  file: A poise scenario
  from: internal/tool/scenario {Script}
  like: profile
  required: duration
  keys:
    character: A character file. @default builtin:mannequin
    duration: Seconds. @range 0,86400
    rate: Ticks a second. @range 1,100000 @default 60
    ticks: In place of rate, the ticks' lengths in nanoseconds; 16000000x60 is sixty of one. @is integer | /^[0-9]+(x[0-9]+)?$/ @range 1,
    recorded: Whether the items fit only their own moments, and so are not tried before the run. @default false
    arithmetic: In a recording, the version of poise's arithmetic that made it.
    seed: Decides every random choice. @default 0
    limits: The greatest values that the motion report may have.
    script: Timed commands. @is item
    walls: Planes that the host keeps the root in front of.
    ground: A slope or stairs. The default is level.
scenario.limits:
  keys:
    slide: The toes' path over the root's, in all contacts. @range 0,
    worstSlide: The same for the worst contact. @range 0,
    slip: Metres that a planted toe strays. @range 0,
    penetration: Metres that a toe sinks. @range 0,
    hover: Metres that a still toe floats. @range 0,
    drift: Level metres from the root to the hips. @range 0,
    pointing: Degrees between a held arm and its target. @range 0,
    jump: Metres that a joint pops. @range 0,
    gaze: Degrees that the eyes miss their target by. @range 0,
    jumpAngle: Degrees that a joint pops. @range 0,
    nan: Ticks with a joint that is not finite. @range 0,
    rest: Ticks in which the rest pose shows. @range 0,
scenario.walls:
  required: normal
  keys:
    point: Any point on it.
    normal: Towards its open side.
scenario.ground:
  keys:
    slope: Degrees; a negative one goes down. @range -45,45
    direction: The yaw in degrees towards which it rises.
    from: Metres before which it is level.
    step: Makes stairs, with steps this many metres deep. @range 0,
