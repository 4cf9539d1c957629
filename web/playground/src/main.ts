// Wires the page's controls to a character.
import * as poise from "poise";
import { loadCharacter } from "./character.js";
import { buttons, download, find, messageOf, say, select } from "./dom.js";
import { builtins, Figure } from "./figure.js";
import { combine, isKnown, type Files } from "./files.js";
import { Play } from "./play.js";
import { Readout } from "./readout.js";
import { Stage } from "./stage.js";
import { isSound } from "./voice.js";

const dialogues = ["idle", "listening", "attending", "thinking", "speaking", "reacting", "interrupted", "settling"] as const;
const expressions = ["neutral", "happy", "sad", "angry", "surprised", "relaxed", "afraid", "disgusted"] as const;
const input = (id: string) => find<HTMLInputElement>(id);
const canvas = find<HTMLCanvasElement>("scene");

let stage: Stage;
let play: Play | undefined;
let readout: Readout;
let files: Files = {};
let builtin: string = poise.guideModel;
/** The last files if they failed, perhaps for want of a buffer that is dropped next. */
let waiting: Files = {};
let dialogue: poise.Dialogue = "idle";
let mode: "walk" | "jog" | "point" = "walk";
let paused = false;
/** Whether the figure is to be drawn as its skeleton, for want of meshes. */
let bare = false;
/** Where the character takes the viewer to be. */
let partner: poise.Vec3 | undefined;
/** Whether it was saying a line at the last tick. */
let saying = false;

/** Gives a command, and returns whether it was taken. */
function command(item: poise.Command): boolean {
  try {
    play?.character.command(item);
    say();
    return true;
  } catch (error) {
    say(messageOf(error).replace(/^command:\d+: (\[0\]\.)?/gm, ""), "error");
    return false;
  }
}

function setDialogue(next: poise.Dialogue): void {
  if (!command({ dialogue: next, energy: input("energy").valueAsNumber })) return;
  dialogue = next;
  select("dialogue", dialogue);
}

function setExpression(name: (typeof expressions)[number]): void {
  if (command({ expression: name === "neutral" ? {} : { [name]: 0.9 } })) select("expression", name);
}

function setMode(next: typeof mode): void {
  mode = next;
  select("mode", mode);
}

function setPaused(on: boolean): void {
  paused = on;
  find("pause").textContent = paused ? "Resume" : "Pause";
}

/** Replaces the character, or says why not and keeps the one that there is. */
async function open(next: Files): Promise<void> {
  const loaded = loadCharacter(next, builtin);
  const figure = new Figure(loaded.definition);
  const trouble = await figure.dress(loaded.model, next).then(() => "", messageOf);

  files = next;
  play?.dispose();
  play = new Play(loaded, figure);
  readout = new Readout(play.character);
  play.advance(0, afterTick);
  stage.present(figure);
  stage.frame(input("near").checked, 0);
  partner = undefined;
  saying = false;
  find("presence").hidden = !play.has("gaze");
  select("expression", "neutral");

  const { actions, controllerEvents } = loaded.definition;
  buttons("actions", actions, (action) => command({ action }));
  buttons("dispatch", controllerEvents, (dispatch) => command({ dispatch }));
  dialogue = "idle";
  select("dialogue", dialogue);
  setPaused(false);
  bare = trouble !== "";
  find<HTMLFieldSetElement>("controls").disabled = false;

  const model = builtins.get(loaded.model)?.title ?? loaded.model;
  const others = Object.keys(files).filter((name) => isKnown(name) && name !== loaded.model);
  find("name").textContent = [model, ...others].join(" + ");
  say(trouble && `three.js cannot draw this model, so here is its skeleton. ${trouble}`, "error");
}

let loading: Promise<void> = Promise.resolve();

/** Starts some loading once any before it is over. */
function inTurn(load: () => Promise<void>): void {
  loading = loading.then(load).catch((error: unknown) => say(messageOf(error), "error"));
}

/** Starts again with a built-in character. The guide says hello. */
async function openBuiltin(model: string): Promise<void> {
  builtin = model;
  await openChosen([]);
  if (model === poise.guideModel) {
    setDialogue("attending");
    play?.voice.greet();
  }
}

/** Opens any models, clips and character files, and then says any sound. */
async function openDropped(dropped: File[]): Promise<void> {
  const others = dropped.filter(({ name }) => !isSound(name));
  const sound = dropped.find(({ name }) => isSound(name));
  if (others.length > 0) await openChosen(others);
  if (sound) await play?.voice.play(sound);
}

async function openChosen(chosen: File[]): Promise<void> {
  say("Loading…");
  const read = chosen.map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())] as const);
  const more = Object.fromEntries(await Promise.all(read));
  await new Promise((resolve) => setTimeout(resolve, 50)); // Loading blocks, so the message is painted first.

  const lot = Object.keys(more).some(isKnown) ? more : { ...waiting, ...more };
  if (chosen.length > 0 && !Object.keys(lot).some(isKnown)) {
    const expected = "a .glb, .gltf, .vrm, .vrma or .bvh file, a character's .yaml, or a sound";
    throw new Error(`${chosen[0].name}: expected ${expected}. Drop buffers and images with their model.`);
  }

  waiting = lot;
  await open(chosen.length === 0 ? {} : combine(files, lot));
  waiting = {};
}

function afterTick(): void {
  if (!play) return;
  const { character, stepper } = play;
  for (const event of character.events()) {
    readout.log(event);
    if (event.type === "arrived") stage.goal.visible = false;
    if (event.port === "point" && event.type === "completed") stage.target.visible = false;
  }

  const wasSaying = saying;
  saying = character.speech.state().playing;
  if (wasSaying && !saying) {
    play.voice.silence();
    character.command({ dialogue });
  }

  if (!saying && dialogue === "speaking" && input("voice").checked && stepper.tick % 12 === 0) {
    // Two waves that never line up stand in for the stresses of a voice.
    const stress = 0.75 + 0.3 * Math.sin(stepper.now() * 4.7) + 0.25 * Math.sin(stepper.now() * 1.9);
    const energy = Math.min(input("energy").valueAsNumber * stress, 1);
    character.command({ energy: Number(energy.toFixed(2)) });
  }
}

function click(event: PointerEvent): void {
  if (mode === "point" || event.shiftKey) {
    const pointAt = stage.targetAt(event);
    stage.target.visible = command({ pointAt, hold: 3 });
    stage.target.position.set(...pointAt);
    return;
  }
  const moveTo = stage.floorAt(event);
  if (!moveTo) return;
  stage.goal.visible = command({ moveTo, gait: mode });
  stage.goal.position.set(...moveTo);
}

function save(): void {
  if (!play) return;
  const { loaded, recording, character, stepper } = play;
  const name = "playground.scenario.yaml";
  setPaused(true);
  download(name, recording.scenario(loaded.path));
  if (loaded.madeUp !== undefined) download(loaded.path, loaded.madeUp);

  const saved = loaded.madeUp === undefined ? name : `${name} and ${loaded.path}`;
  const where = Object.keys(files).length > 0 ? "In one folder with the files that you opened, " : "In one folder, ";
  const replay = `"poise run ${name}" ends at tick ${stepper.tick} with the hash ${character.hash()}.`;
  say(`Saved ${saved}.\n${where}${replay}`);
}

function listenToControls(): void {
  buttons("dialogue", dialogues, setDialogue);
  buttons("mode", ["walk", "jog", "point"] as const, setMode);
  select("mode", mode);
  buttons("expression", expressions, setExpression);
  buttons("head", ["nod", "shake", "tilt"] as const, (head) => command({ head }));
  find("greet").onclick = () => play?.voice.greet();
  input("near").onchange = () => stage.frame(input("near").checked, play?.character.root().yaw ?? 0);
  input("energy").oninput = () => command({ energy: input("energy").valueAsNumber });
  input("voice").onchange = () => command({ energy: input("energy").valueAsNumber });
  find("beat").onclick = () => command({ beat: 1 });
  find("stop").onclick = () => {
    command({ stopMoving: true, stopPointing: true, stopAction: true });
    stage.goal.visible = false;
    if (saying) play?.character.speech.interrupt();
  };
  find("pause").onclick = () => setPaused(!paused);
  find("save").onclick = save;
}

/** Takes a press of the main button as a click unless it has been dragged, which orbits. */
function listenToScene(): void {
  let pressed: PointerEvent | undefined;
  canvas.onpointerdown = (event) => (pressed = event);
  canvas.onpointerup = (event) => {
    if (pressed && event.button === 0 && Math.hypot(event.x - pressed.x, event.y - pressed.y) < 5) click(event);
  };
}

function listenForFiles(): void {
  const openAny = (list?: FileList | null) => {
    if (list?.length) {
      const dropped = Array.from(list);
      inTurn(() => openDropped(dropped));
    }
  };
  find("guide").onclick = () => inTurn(() => openBuiltin(poise.guideModel));
  find("mannequin").onclick = () => inTurn(() => openBuiltin(poise.mannequinModel));
  find("open").onclick = () => input("files").click();
  input("files").onchange = () => {
    openAny(input("files").files);
    input("files").value = ""; // So that the same file can be chosen again once it is edited.
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") openAny(event.dataTransfer?.files);
    });
  }
}

/** Keeps a character that has a gaze talking to the camera. */
function followViewer(): void {
  const moved = stage.movedFrom(partner);
  if (!moved || paused || !play?.has("gaze")) return;
  partner = moved;
  play.character.command({ partner });
}

function frame(last?: number): void {
  requestAnimationFrame((now) => {
    frame(now);
    if (!play) return;
    const dt = (now - (last ?? now)) / 1000;
    followViewer();
    const root = play.advance(paused ? 0 : dt, afterTick);
    readout.update(play.stepper.tick);
    find("subtitle").textContent = play.voice.subtitle;
    play.figure.skeleton.visible = bare || input("skeleton").checked;
    stage.draw(root.position, dt);
  });
}

try {
  stage = new Stage(canvas);
  await poise.init();
  find("kernel").textContent = poise.kernel();
  listenToControls();
  listenToScene();
  listenForFiles();
  inTurn(() => openBuiltin(poise.guideModel));
  frame();
} catch (error) {
  say(messageOf(error), "error");
}
