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
    feet: The feet, outside locomotion.
    transitions: How actions and idles begin and end.
    startPhase: Where idles, gaits and talk's loops begin.
    speedSpread: The part by which those, and routes, may be faster or slower, as the seed decides.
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
    stanceCrossfade: Seconds from one stance to another.
    steerAcceleration: The most m/s² that steering and following use, if it is over acceleration.
    lean: Whether the body leans into turns on routes and under a host, as it does when steered.
    leanAngle: The most degrees that it leans.
    gravity: In m/s², for jumps and falls; 0 is the earth's 9.81.
    airControl: The part of steering's acceleration that is left in the air.
    fallHeight: The mover falls if the ground is this many metres below it; 0 is never.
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
    finger: Whether an arm that has no clip to point with extends its index finger.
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
