// Turns clicks, keys and sticks into walking, jumping and pointing.
import type * as poise from "poise";
import { MathUtils } from "three";
import { say } from "./dom.js";
import { performing } from "./files/proposal.js";
import { isCentred, type Intent, type Stick } from "./input/intent.js";
import type { Play } from "./play.js";
import type { Stage } from "./stage.js";

const gravity = 9.81;
/** In sizes of the figure. */
const jumpHeight = 0.25;
/** In halves of the screen a second. */
const aimSpeed = 1.2;

export class Mover {
  /** Is called when the character is sent somewhere. */
  onSetOff?: () => void;

  readonly #play: Play;
  readonly #stage: Stage;
  #velocity: Stick = [0, 0];
  /** Where on the screen the keys have it point. */
  #aim: Stick = [0.5, 0.4];
  /** The place that it points at until it is told to stop. */
  #held?: poise.Vec3;

  constructor(play: Play, stage: Stage) {
    this.#play = play;
    this.#stage = stage;
  }

  get holdsPoint(): boolean {
    return this.#held !== undefined;
  }

  walkTo(place: Stick, gait: "walk" | "jog"): void {
    const moveTo = this.#stage.camera.floorAt(place);
    if (!moveTo) return say("That is above the horizon. Click the floor to walk.");
    this.#stage.goal.visible = this.#setOff({ moveTo, gait });
    this.#stage.goal.position.set(...moveTo);
  }

  jump(): void {
    if (!this.#play.character.grounded()) return;
    this.#setOff({ jump: Number(Math.sqrt(2 * gravity * jumpHeight * this.#stage.size).toPrecision(3)) });
  }

  /** Points for a few seconds at a place on the screen. */
  pointAt(place: Stick): void {
    this.#held = undefined;
    this.#point(this.#stage.camera.targetAt(place), 3);
  }

  /** Starts or stops pointing at a target that the keys move. */
  togglePoint(): void {
    if (this.#held) {
      this.#held = undefined;
      this.#play.command({ stopPointing: true });
      return;
    }
    const target = this.#stage.camera.targetAt(this.#aim);
    const anHour = 3600;
    if (this.#point(target, anHour)) this.#held = target;
  }

  /** Does what the keys and sticks have asked for during dt seconds. */
  obey({ move, haste, aim }: Intent, dt: number): void {
    this.#steer(move, haste);
    if (!this.#held && !isCentred(aim)) this.togglePoint();
    if (this.#held) this.#track(this.#held, aim, dt);
  }

  notice({ type, port }: poise.Event): void {
    if (type === "arrived") this.#stage.goal.visible = false;
    if (port === "point" && type === "completed" && !this.#held) this.#stage.target.visible = false;
  }

  stop(): void {
    this.#play.offer({ stopMoving: true }, { stopPointing: true });
    this.#velocity = [0, 0];
    this.#held = undefined;
    this.#stage.goal.visible = false;
    this.#stage.target.visible = false;
  }

  #steer(move: Stick, haste: number): void {
    if (isCentred(move) && isCentred(this.#velocity)) return;

    const { character } = this.#play;
    const walk = character.gaitSpeed("walk") || 1; // With no walk, the command is refused with the reason.
    const speed = MathUtils.lerp(walk, character.gaitSpeed("jog") || 1.5 * walk, haste);
    const [x, z] = this.#stage.camera.wayOf(move).map((part) => Number((part * speed).toPrecision(2)));
    const before = this.#velocity;
    if (x === before[0] && z === before[1]) return;

    this.#velocity = [x, z];
    this.#stage.goal.visible = false;
    if (isCentred(before)) this.#setOff({ steer: [x, z] });
    else this.#play.offer({ steer: [x, z] });
  }

  #track(before: poise.Vec3, [right, up]: Stick, dt: number): void {
    const moved = (from: number, by: number) => MathUtils.clamp(from + by * aimSpeed * dt, -0.9, 0.9);
    this.#aim = [moved(this.#aim[0], right), moved(this.#aim[1], up)];
    const track = this.#stage.camera.targetAt(this.#aim);
    if (track.every((part, i) => part === before[i])) return;
    this.#held = track;
    this.#play.offer({ track });
    this.#stage.target.position.set(...track);
  }

  #point(pointAt: poise.Vec3, hold: number): boolean {
    const { target } = this.#stage;
    target.visible = this.#play.command({ pointAt, hold });
    target.position.set(...pointAt);
    return target.visible;
  }

  /** Gives an order that moves the root, and ends any action or performance that would keep it waiting. */
  #setOff(order: poise.Command): boolean {
    const play = this.#play;
    if (!play.command(order)) return false;
    this.onSetOff?.();
    play.offer({ stopAction: true });

    for (const [machine, state] of play.states) {
      if (performing.test(state)) {
        play.offer({ dispatch: "rest" });
      } else if (play.character.weight(machine).weight > 0.5) {
        say(`The controller is playing its state "${state}" over the walk, and may hold the character. Stop all starts it again.`);
      }
    }
    return true;
  }
}
