// A character on the stage, from the moment that it appears until another takes its place.
import { input, say, write } from "./dom.js";
import type { Intent } from "./input/intent.js";
import { Mover } from "./mover.js";
import { Readout } from "./panels/readout.js";
import type { Play } from "./play.js";
import { Speaker } from "./speaker.js";
import type { Stage } from "./stage.js";

/** In radians a second. */
const orbitSpeed = 2;

export class Session {
  readonly play: Play;
  readonly mover: Mover;
  readonly speaker: Speaker;
  /** The action that is playing. */
  action?: string;

  readonly #stage: Stage;
  readonly #readout: Readout;
  #paused = false;
  /** Where the character takes the viewer to be. */
  #partner?: readonly [number, number, number];

  /** One that greets starts close up, and draws back when it has spoken. */
  constructor(play: Play, stage: Stage, greets: boolean) {
    this.play = play;
    this.mover = new Mover(play, stage);
    this.speaker = new Speaker(play);
    this.#stage = stage;
    this.#readout = new Readout(play);
    this.mover.onSetOff = () => this.#setOff();

    input("near").checked = greets;
    stage.present(play.figure, greets);
    if (!greets) return;

    this.speaker.setDialogue("attending", input("energy").valueAsNumber);
    this.speaker.greet();
    this.speaker.onLineEnd = () => this.setNear(false);
  }

  get paused(): boolean {
    return this.#paused;
  }

  set paused(paused: boolean) {
    this.#paused = paused;
    this.speaker.setPaused(paused);
  }

  setNear(near: boolean): void {
    this.speaker.onLineEnd = undefined;
    input("near").checked = near;
    this.#stage.camera.frame(near);
  }

  /** Ends everything that the viewer has set going, and takes the controller back to its first state. */
  stopAll(): void {
    say();
    this.speaker.silence();
    this.speaker.dialogue = "idle";
    this.mover.stop();
    this.play.offer({ stopAction: true }, { dialogue: "idle" }, { stopMachines: 0.3 }, { startMachines: true });
  }

  /** Plays and draws a frame of dt seconds. */
  frame(intent: Intent, dt: number): void {
    const { play, mover } = this;
    this.#stage.camera.circle(intent.orbit * orbitSpeed * dt);
    for (const press of intent.presses) {
      if (press === "jump") mover.jump();
      if (press === "point") mover.togglePoint();
      if (press === "stop") this.stopAll();
    }
    mover.obey(intent, dt);
    if (!this.paused && !play.replay) this.#followViewer();

    const events = play.advance(this.paused ? 0 : dt);
    for (const event of events) {
      mover.notice(event);
      if (event.port !== "action") continue;
      if (event.type === "started") this.action = event.name;
      if ((event.type === "completed" || event.type === "interrupted") && event.name === this.action) this.action = undefined;
    }
    if (!this.paused && !play.replay) this.speaker.update(input("voice").checked ? input("energy").valueAsNumber : undefined);
    if (play.replay?.timeLeft(play.ticks) === 0) this.#endReplay(play.replay.path);

    this.#readout.update(events);
    write("subtitle", this.speaker.caption);
    play.figure.showSkeleton(input("skeleton").checked);
    this.#stage.draw(play.figure.animator.root.position, dt);
  }

  dispose(): void {
    this.speaker.silence();
    this.play.dispose();
  }

  #setOff(): void {
    this.paused = false;
    if (input("near").checked) this.setNear(false);
  }

  /** Keeps a character that has a gaze talking to the camera. */
  #followViewer(): void {
    const partner = this.#stage.camera.movedFrom(this.#partner);
    if (!partner || !this.play.has("gaze")) return;
    this.#partner = partner;
    this.play.offer({ partner });
  }

  #endReplay(path: string): void {
    const { play } = this;
    play.replay = undefined;
    this.paused = true;
    say(`${path} ended at tick ${play.ticks} with the hash ${play.character.hash()}. Resume to go on from here.`);
  }
}
