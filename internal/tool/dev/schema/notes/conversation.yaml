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
