/** Metres. Y is up. */
export type Vec3 = readonly [x: number, y: number, z: number];
type Ground = readonly [height: number] | readonly [height: number, ...normal: Vec3];
export type Dialogue = "idle" | "listening" | "attending" | "thinking" | "speaking" | "reacting" | "interrupted" | "settling";
/**
 * An item of a scenario's script, without its time. As in files, units are
 * seconds, metres and degrees.
 */
export interface Command {
    /** A snapshot in base 64. */
    restore?: string;
    /** Makes this position the origin. All that follow are measured from it. */
    shiftOrigin?: Vec3;
    /** As warp, but the route carries on. */
    setRoot?: {
        /** Metres, with Y up. */
        position: Vec3;
        /** Degrees; 0 faces +Z, and 90 faces +X. */
        yaw?: number;
    } | Vec3;
    /** One report of a host that owns the root. */
    report?: {
        /** Metres, with Y up. */
        position: Vec3;
        /** Degrees; 0 faces +Z, and 90 faces +X. */
        yaw?: number;
        /** Of the root. */
        scale?: number;
        /** In m/s, in world space. */
        velocity?: Vec3;
        /** The m/s that the host is making for. */
        desiredSpeed?: number;
        /** Metres until it stops. */
        distanceLeft?: number;
        /** The yaw in degrees that it is making for. */
        steering?: number;
        /** false while it is in the air. */
        grounded?: boolean;
    };
    /** Stands the character on the world again. */
    leavePlatform?: boolean;
    /** Stands the character on a moving platform, or says where that has got to. */
    platform?: {
        /** Of any point that is fixed to it. The default is where it is. */
        position?: Vec3;
        /** Degrees. The default is as it is. */
        yaw?: number;
        /** In m/s, at which it goes on moving by itself. */
        velocity?: Vec3;
        /** Degrees a second, at which it goes on turning. */
        turnRate?: number;
    } | Vec3;
    /** The ground under the left and the right foot. Each is a height, or a height and a normal. */
    setGround?: readonly [left: Ground, right: Ground];
    /** The ground under each leg, in the order of the legs. Each is a height, or a height and a normal. */
    setLegGround?: readonly Ground[];
    /** Changes to one of the character's other profiles; "" is its own. */
    profile?: string;
    /** Overrides config keys from here on. */
    config?: Record<string, unknown>;
    /** Weighs the next draws of variants. */
    emotion?: string;
    /** The dialogue state. */
    dialogue?: "idle" | "listening" | "attending" | "thinking" | "speaking" | "reacting" | "interrupted" | "settling";
    /** Speech energy, until changed. */
    energy?: number;
    /** Seconds of speech to come, which count down by themselves; never forgets them. */
    speechLeft?: number | "never";
    /** Where the listener is. */
    partner?: Vec3;
    /** There is no listener. */
    clearPartner?: boolean;
    /** Fires a beat at this strength. */
    beat?: number;
    /** Asks for a gesture with this tag. */
    cue?: string;
    /** Takes the root back from a host. */
    takeRoot?: boolean;
    /** Puts the character somewhere, and ends its route. */
    warp?: {
        /** Metres, with Y up. */
        position: Vec3;
        /** Degrees; 0 faces +Z, and 90 faces +X. */
        yaw?: number;
    } | Vec3;
    /** true brakes; now stands still. */
    stopMoving?: false | true | "now";
    /** Changes to one of the set's stances; stand is its own. */
    stance?: string;
    /** A position, or a list of them. */
    moveTo?: readonly Vec3[] | Vec3;
    /** With moveTo: How to cover the route: auto, or any gait's name. */
    gait?: "auto" | "walk" | "jog" | (string & {});
    /** With moveTo: The cruising speed in m/s, whatever the gait. With follow: The greatest speed in m/s; by default, the fastest gait's. With action: Its playback rate, unless the item has moveTo. */
    speed?: number;
    /** Turns to a yaw, in degrees. */
    face?: number;
    /** A position to keep near. Give it again as it moves. */
    follow?: Vec3;
    /** With follow: The metres to keep from it. */
    distance?: number;
    /** A yaw in degrees to keep facing, and so strafe; travel ends that. */
    facing?: number | "travel";
    /** The velocity to have until it is changed, as [x, z] in m/s; [0, 0] stops. */
    steer?: readonly [number, number];
    /** Jumps at this many m/s upwards, unless an action or a state has the root. */
    jump?: number;
    /** true lowers the arm; now fades it out. */
    stopPointing?: false | true | "now";
    /** A position to point at. */
    pointAt?: Vec3;
    /** With pointAt: Seconds to go on pointing. With action: Seconds to loop it. With lookAt: Seconds to go on looking; 0 is until stopLooking. With expression: Seconds until the face goes back to its emotion; 0 is until the next expression. */
    hold?: number;
    /** Moves the target without starting a new gesture. */
    track?: Vec3;
    /** true plays the outro; now fades out. */
    stopAction?: false | true | "now";
    /** An action's name or alias. */
    action?: string;
    /** With action: Its weight. With ragdoll: How much of them to show. With handShape: How much of the shape. */
    weight?: number;
    /** With action: Seconds to fade it in. */
    fadeIn?: number;
    /** With action: Seconds to fade it out. */
    fadeOut?: number;
    /** With action: Where to walk to and face before it. */
    anchor?: {
        /** Metres, with Y up. */
        position: Vec3;
        /** Degrees; 0 faces +Z, and 90 faces +X. */
        yaw?: number;
    } | Vec3;
    /** With action: Whether it keeps its last frame until it is stopped. */
    end?: "release" | "hold";
    /** With action: Bends its root motion to arrive somewhere. */
    warpTo?: {
        /** Metres, with Y up. */
        position: Vec3;
        /** Degrees to end facing. Without it, the character turns to go there as the clip would. */
        yaw?: number;
        /** A marker with a duration, through which to warp. The default is the whole clip. */
        window?: string;
        /** A joint or a role to bring to the position, in place of the root. */
        joint?: string;
        /** The most that the root travels, as a multiple of the clip's travel or of a metre. */
        maxStretch?: number;
        /** Whether to ignore the position's height. */
        level?: boolean;
    } | Vec3;
    /** Moves the target of the running action's warpTo. */
    moveWarpTarget?: {
        /** Metres, with Y up. */
        position: Vec3;
        /** Degrees to end facing. Without it, the character turns to go there as the clip would. */
        yaw?: number;
    } | Vec3;
    /** Starts the controller's machines. */
    startMachines?: boolean;
    /** By name, values for the controller's parameters. */
    set?: Record<string, number | boolean>;
    /** A target to take away, so that the plays which name it are not warped. */
    clearWarpTarget?: string;
    /** Sets or moves a target that the controller's plays name in warpTo. */
    setWarpTarget?: {
        /** As the plays give it. */
        name: string;
        /** Metres, with Y up. */
        position: Vec3;
        /** Degrees to end facing. Without it, the character turns to go there as the clip would. */
        yaw?: number;
    };
    /** A state to enter, or the keys of a response's target. */
    setState?: string | Record<string, unknown>;
    /** A machine that is to return to the state on top of its stack. */
    pop?: string;
    /** A machine to stand still. */
    freeze?: string;
    /** A machine to go on. */
    unfreeze?: string;
    /** Steers one of the controller's playbacks. */
    playback?: {
        /** Its id, or machine/id. */
        id: string;
        /** Pauses or resumes it. */
        paused?: boolean;
        /** Seconds into its clip. */
        seek?: number;
        /** Whether the seek fires the markers that it passes. */
        emitEvents?: boolean;
        /** Its playback rate. */
        speed?: number;
        /** Its weight. */
        weight?: number;
        /** Seconds to reach that weight. */
        fade?: number;
        /** Stops it, fading over these seconds. */
        stop?: number;
    };
    /** An event for the controller. */
    dispatch?: string;
    /** With dispatch: The event's numbers. With post: The event's numbers. */
    args?: readonly (number | boolean)[] | number | boolean;
    /** An event to hold until something would handle it. */
    post?: string;
    /** With post: Seconds to hold the event. */
    ttl?: number;
    /** Stops the machines, fading over these seconds. */
    stopMachines?: number;
    /** Drops the conversation's stream. */
    interruptStream?: boolean;
    /** Begins a stream, in a conversation with no lifecycle. */
    openStream?: boolean;
    /** Frames for the stream. */
    chunk?: readonly ({
        /** A clip to take the frames from. */
        clip?: string;
        /** Seconds into the clip, which loops. The default is the first frame's time in the stream. */
        from?: number;
        /** Seconds of the clip. The default is up to its end. */
        duration?: number;
        /** In place of clip, a list of numbers for each frame. */
        frames?: readonly (readonly number[] | number)[] | readonly number[] | number;
        /** In place of clip, little-endian 32-bit floats in base 64. */
        data?: string;
        /** The default is the stream's. */
        ticket?: number;
        /** The first frame's index. The default is the next. */
        first?: number;
        /** Marks the end of the stream. */
        end?: boolean;
    } | string)[] | {
        /** A clip to take the frames from. */
        clip?: string;
        /** Seconds into the clip, which loops. The default is the first frame's time in the stream. */
        from?: number;
        /** Seconds of the clip. The default is up to its end. */
        duration?: number;
        /** In place of clip, a list of numbers for each frame. */
        frames?: readonly (readonly number[] | number)[] | readonly number[] | number;
        /** In place of clip, little-endian 32-bit floats in base 64. */
        data?: string;
        /** The default is the stream's. */
        ticket?: number;
        /** The first frame's index. The default is the next. */
        first?: number;
        /** Marks the end of the stream. */
        end?: boolean;
    } | string;
    /** Conditions for the lifecycle. */
    condition?: readonly ({
        /** The condition. */
        name: "frontendReady" | "done" | "failed" | "leave" | "quit" | "userStartGame" | "userStartRecording" | "userStopRecording" | "userInterruptAnimation" | "animationFinished";
        /** The default is the last request's. */
        ticket?: number;
        /** Why it failed. */
        reason?: string;
    } | "frontendReady" | "done" | "failed" | "leave" | "quit" | "userStartGame" | "userStartRecording" | "userStopRecording" | "userInterruptAnimation" | "animationFinished")[] | {
        /** The condition. */
        name: "frontendReady" | "done" | "failed" | "leave" | "quit" | "userStartGame" | "userStartRecording" | "userStopRecording" | "userInterruptAnimation" | "animationFinished";
        /** The default is the last request's. */
        ticket?: number;
        /** Why it failed. */
        reason?: string;
    } | "frontendReady" | "done" | "failed" | "leave" | "quit" | "userStartGame" | "userStartRecording" | "userStopRecording" | "userInterruptAnimation" | "animationFinished";
    /** Levels of the dialogue driver to turn off. */
    signalOff?: readonly ("ready" | "userSpeaking" | "characterSpeaking" | "attend" | "commit" | "interrupt" | "react")[] | "ready" | "userSpeaking" | "characterSpeaking" | "attend" | "commit" | "interrupt" | "react";
    /** Levels of the dialogue driver to turn on, or pulses to give. */
    signal?: readonly ("ready" | "userSpeaking" | "characterSpeaking" | "attend" | "commit" | "interrupt" | "react")[] | "ready" | "userSpeaking" | "characterSpeaking" | "attend" | "commit" | "interrupt" | "react";
    /** By name, values for a graph's slots that fire nothing. */
    syncSlots?: Record<string, number>;
    /** By name, values for a graph's slots. */
    slots?: Record<string, number>;
    /** A graph's velocity command. */
    velocity?: {
        /** Forwards, in the host's own units. */
        vx?: number;
        /** Sideways. */
        vy?: number;
        /** Turning. */
        yaw?: number;
    };
    /** A graph's event, by its full name. */
    fire?: string;
    /** A graph's state to go to, as if a route led there. */
    request?: {
        /** Its full name. */
        state: string;
        /** A profile's name. The default is the system's. */
        transition?: string;
        /** Seconds before the transition starts. */
        delay?: number;
    } | string;
    /** Interrupts the speech, and drops what is queued. */
    stopSpeaking?: boolean;
    /** The sound of the coming tick, as a recording has it. */
    speechSound?: {
        /** Seconds on the speech's clock, as the tick starts. */
        playhead?: number;
        /** Seconds of speech that have arrived past that. */
        ahead?: number;
        /** Whether more is to come. */
        open?: boolean;
        /** Whether it starts a speech, in place of any other. */
        begins?: boolean;
        /** Whether to forget the timing that is queued, which is about to be given again. */
        refill?: boolean;
        /** Whether this line has only timing. */
        mute?: boolean;
        /** For talk and beats. */
        energy?: number;
        /** For the jaw. */
        loudness?: number;
        /** The weights at the tick's end, or zeros to go by the timing. */
        visemes?: readonly [number, number, number, number, number, number, number, number, number, number, number, number, number, number, number];
    };
    /** Adds to the speech, on its clock. If there is none, it starts one, with no sound, at 0. */
    speechTiming?: {
        /** In order; at most 128 can wait. */
        shapes?: readonly ({
            /** An Oculus viseme, such as aa. */
            viseme?: string;
            /** Seconds. */
            start?: number;
            /** Seconds. */
            end?: number;
        })[] | {
            /** An Oculus viseme, such as aa. */
            viseme?: string;
            /** Seconds. */
            start?: number;
            /** Seconds. */
            end?: number;
        };
        /** In order. */
        words?: readonly ({
            /** As it is written. */
            text?: string;
            /** Seconds. */
            start?: number;
            /** Seconds. */
            end?: number;
        })[] | {
            /** As it is written. */
            text?: string;
            /** Seconds. */
            start?: number;
            /** Seconds. */
            end?: number;
        };
    };
    /** Ends a lookAt. */
    stopLooking?: boolean;
    /** A position in the world to look at. */
    lookAt?: Vec3;
    /** A gesture of the head. */
    head?: "nod" | "shake" | "tilt";
    /** By name, the weights to blend to. A name is a channel's, such as happy, or one of the rig's own expressions or morph targets. {} is neutral. */
    expression?: Record<string, number>;
    /** Frames of named weights, on the speech's clock. {} drops those that are waiting. */
    faceFrames?: {
        /** What each number of a frame is for. Names that the rig lacks are passed over. */
        names?: readonly string[] | string;
        /** Seconds into the speech of the first frame. */
        start?: number;
        /** Frames a second. */
        rate?: number;
        /** A weight for each name, in each frame. Weights are limited to between 0 and 1. */
        frames?: readonly (readonly number[] | number)[] | readonly number[] | number;
    };
    /** Ends an aim. */
    stopAiming?: boolean;
    /** A position in the world to aim at, until stopAiming. */
    aim?: Vec3;
    /** Fades from the physics back to the clips. */
    stopRagdoll?: boolean;
    /** Where the bodies of the host's physics are. */
    ragdoll?: readonly ({
        /** The socket, joint or role that it stands for. */
        joint: string;
        /** This counts only for the hips, since bones keep their lengths. */
        position?: Vec3;
        /** As a quaternion [x, y, z, w]. */
        rotation: readonly number[] | number;
    })[] | {
        /** The socket, joint or role that it stands for. */
        joint: string;
        /** This counts only for the hips, since bones keep their lengths. */
        position?: Vec3;
        /** As a quaternion [x, y, z, w]. */
        rotation: readonly number[] | number;
    };
    /** With ragdoll: The joints to show them on: full, or one of the ragdoll's masks. */
    mask?: string;
    /** Gets up from where the physics left the body. */
    getUp?: boolean;
    /** Lets go with one hand, or with true, both. */
    stopReaching?: false | true | "left" | "right" | "both";
    /** Brings a hand to a place, until stopReaching. */
    reach?: {
        /** Which hand. */
        hand: "left" | "right";
        /** In the world, or from what it is relative to. */
        position?: Vec3;
        /** Of the hand's joint. Without one, the wrist stays as the clips have it. */
        rotation?: readonly number[] | number;
        /** How much of the way to go. */
        weight?: number;
        /** A socket, joint or role, along whose axes the position and rotation are. */
        relativeTo?: string;
    };
    /** Shapes the fingers; none gives them back to the clips. */
    handShape?: "none" | "relaxed" | "fist" | "point" | "open" | "grip";
    /** With handShape: Which hand. */
    hand?: false | true | "left" | "right" | "both";
    /** Knocks a joint aside, and lets it spring back. */
    impulse?: {
        /** A joint, a role, or a socket on one. */
        joint: string;
        /** What it gives the joint, in m/s in the world. */
        velocity: Vec3;
    };
}
export {};
