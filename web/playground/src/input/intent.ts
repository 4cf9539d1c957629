/** To the right and forwards, or up. Its length is at most 1. */
export type Stick = readonly [x: number, y: number];

/** What is done once for each press. */
export type Press = "jump" | "point" | "stop";

/** What the keyboard or a gamepad asks for in a frame. */
export interface Intent {
  move: Stick;
  /** How much faster than a walk to go, from 0 to 1, which is a jog. */
  haste: number;
  /** Moves the target of pointing. */
  aim: Stick;
  /** Takes the camera round to the right, from -1 to 1. */
  orbit: number;
  presses: Press[];
}

export const isCentred = ([x, y]: Stick) => x === 0 && y === 0;

/** Returns what two devices ask for together. The first has its way where they differ. */
export function combined(first: Intent, second?: Intent): Intent {
  if (!second) return first;
  const mover = isCentred(first.move) ? second : first;
  return {
    move: mover.move,
    haste: mover.haste,
    aim: isCentred(first.aim) ? second.aim : first.aim,
    orbit: first.orbit || second.orbit,
    presses: [...first.presses, ...second.presses],
  };
}
