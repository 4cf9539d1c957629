/** Metres. Y is up. */
export type Vec3 = readonly [x: number, y: number, z: number];

export type Dialogue =
  | "idle" | "listening" | "attending" | "thinking" | "speaking" | "reacting" | "interrupted" | "settling";

/** True stops gracefully, and "now" at once. */
type Stop = boolean | "now";
type Placement = Vec3 | { position: Vec3; yaw?: number };
type OneOrMore<T> = T | readonly T[];
type Ground = readonly [height: number] | readonly [height: number, ...normal: Vec3];
type Signal = "ready" | "userSpeaking" | "characterSpeaking" | "attend" | "commit" | "interrupt" | "react";
type Condition =
  | "frontendReady" | "done" | "failed" | "leave" | "quit"
  | "userStartGame" | "userStartRecording" | "userStopRecording" | "userInterruptAnimation" | "animationFinished";

/**
 * An item of a scenario's script, without its time. As in files, units are
 * seconds, metres and degrees. docs/scenarios.md says what each key does.
 */
export interface Command {
  /** A snapshot in base 64. */
  restore?: string;
  setRoot?: Placement;
  report?: {
    position: Vec3; yaw?: number; scale?: number; velocity?: Vec3;
    desiredSpeed?: number; distanceLeft?: number; steering?: number;
  };
  setGround?: readonly [left: Ground, right: Ground];

  profile?: string;
  config?: Record<string, unknown>;
  emotion?: string;

  dialogue?: Dialogue;
  energy?: number;
  speechLeft?: number | "never";
  partner?: Vec3;
  clearPartner?: boolean;
  beat?: number;
  cue?: string;

  takeRoot?: boolean;
  warp?: Placement;
  stopMoving?: Stop;
  moveTo?: OneOrMore<Vec3>;
  gait?: "auto" | "walk" | "jog";
  /** Of moveTo, or else of action. */
  speed?: number;
  face?: number;

  stopPointing?: Stop;
  pointAt?: Vec3;
  track?: Vec3;
  /** Of pointAt and action. */
  hold?: number;

  stopAction?: Stop;
  action?: string;
  anchor?: Placement;
  weight?: number;
  fadeIn?: number;
  fadeOut?: number;

  // The controller.
  startMachines?: boolean;
  set?: Record<string, number | boolean>;
  /** A state, or the keys of a response's target. */
  setState?: string | Record<string, unknown>;
  pop?: string;
  freeze?: string;
  unfreeze?: string;
  playback?: {
    id: string; paused?: boolean; seek?: number; emitEvents?: boolean;
    speed?: number; weight?: number; fade?: number; stop?: number;
  };
  dispatch?: string;
  post?: string;
  ttl?: number;
  args?: readonly (number | boolean)[];
  stopMachines?: number;

  // The state graph.
  syncSlots?: Record<string, number>;
  slots?: Record<string, number>;
  velocity?: { vx?: number; vy?: number; yaw?: number };
  fire?: string;
  request?: string | { state: string; transition?: string; delay?: number };

  // The conversation.
  interruptStream?: boolean;
  openStream?: boolean;
  chunk?: OneOrMore<string | {
    clip?: string; from?: number; duration?: number; frames?: readonly (readonly number[])[]; data?: string;
    ticket?: number; first?: number; end?: boolean;
  }>;
  condition?: OneOrMore<Condition | { name: Condition; ticket?: number; reason?: string }>;
  signalOff?: OneOrMore<Signal>;
  signal?: OneOrMore<Signal>;
}

/** Returns JSON. JSON.stringify alone would write NaN as null, which is taken for an absent key, and a Map as empty. */
export function encode(command: Command | readonly Command[]): string {
  if (typeof command !== "object" || command === null) {
    throw new TypeError("poise: a command must be an object, or a list of them");
  }
  return JSON.stringify(command, (key, value: unknown) => {
    if (typeof value === "number" && !Number.isFinite(value)) {
      throw new RangeError(`command: ${key}: ${value} is not a finite number`);
    }
    if (value instanceof Map || value instanceof Set) throw new TypeError(`command: ${key}: give a plain object or a list`);
    return value instanceof Float32Array || value instanceof Float64Array ? Array.from(value) : value;
  });
}
