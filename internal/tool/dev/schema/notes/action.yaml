action:
  required: clip
  keys:
    clip: The main clip's name or index.
    intro: A clip to play first.
    outro: A clip to play last.
    mask: The joints that it moves. The default is full, or as a beat or a cued gesture, arms.
    loop: How many times the main clip plays; hold loops it until it is stopped. @is 'once hold' | integer @range 1, @default once
    aliases: Other names to call it by.
    tags: beat, ambient, or meanings to cue it by, such as greeting.
    interruptible: Whether another action may replace it. @default true
    allowOverlays: Whether talk, beats and pointing show over it. @default false
    speed: Its playback rate; a negative one plays each clip backwards. @default 1
    weight: In place of config.action.weight.
    fadeIn: Seconds, in place of config.action.fadeIn.
    fadeOut: Seconds, in place of config.action.fadeOut.
    end: What it does when its main clip has run out; hold keeps the last frame until it is stopped or replaced. @is 'release hold' @default release
    space: With a mask, model keeps it facing as its clip does, however the hips turn. @default local
