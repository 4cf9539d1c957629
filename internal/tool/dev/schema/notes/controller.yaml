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
    inertial: Whether to cut into it, and let the difference in pose die away over the transition's time.
    movement: locked holds the mover, so that only root motion moves the character. The default is its parent's, or free. @is 'free locked'
    suppress: Overlays to ease out while it is active, such as gaze, talk, point, beat, aim, reach, hands, impulse or presence.
    stance: One of the set's stances, to take while it is active.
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
    end: For play, hold keeps the last frame until something replaces or stops it. @is 'release hold' @default release
    inertial: For play, whether to cut to it, and let the difference in pose die away over fadeIn. @is boolean @default false
    space: For play, model keeps it facing as its clip does under a mask, however the hips turn. @is 'local model' @default local
    startPhase: For play, random starts a loop at a phase drawn from the seed. @is 'zero random' @default zero
    speedSpread: For play, the most by which its speed is drawn higher or lower, as a fraction. @is number @range 0,0.5 @default 0
    warpTo: For play, bends its root motion to arrive at a target. @is warpTo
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
    end: hold keeps the last frame until something replaces or stops it. @is 'release hold' @default release
    inertial: Whether to cut to it, and let the difference in pose die away over fadeIn. @is boolean @default false
    space: model keeps it facing as its clip does under a mask, however the hips turn. @is 'local model' @default local
    startPhase: random starts a loop at a phase drawn from the seed. @is 'zero random' @default zero
    speedSpread: The most by which its speed is drawn higher or lower, as a fraction. @is number @range 0,0.5 @default 0
    warpTo: Bends its root motion to arrive at a target. @is warpTo
warpTo:
  from: controller warpKeys
  keys:
    target: The name of a target that the host sets with setWarpTarget.
    position: In place of target, a fixed place in the world.
    yaw: With position, the degrees to end facing. Without it, the character turns to go there as the clip would.
    window: A marker with a duration, through which to warp. The default is the play's range.
    joint: A joint or a role to bring to the position, in place of the root.
    maxStretch: The most that the root travels, as a multiple of the clip's travel or of a metre. @range 1,1000 @default 3
    level: Whether to ignore the position's height. @default false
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
    target: A playback's id, machine/id, or locomotion. A change of state takes none.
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
    parameter: Compared with value, or with none, must be true. locomotion.speed and locomotion.grounded need no declaring.
    op: The comparison. @is '< <= == != >= >' @default ==
    value: What the parameter is compared with. @is parameter
    state: A state that must be active.
    stance: A stance that the character must be in.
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
    inertial: Whether to cut, and let the difference in pose die away, over any rule's.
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
    inertial: Whether to cut, and let the difference in pose die away over the duration.
