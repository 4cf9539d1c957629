import type { Stick } from "./intent.js";

/** A press that moves by more pixels than this is a drag, which orbits. */
const longestClick = 6;

/** Calls back for each click or tap on the scene, with its place from -1 to 1 across and up. */
export function onClick(scene: HTMLElement, click: (place: Stick, shift: boolean) => void): void {
  let pressed: PointerEvent | undefined;
  scene.addEventListener("pointerdown", (event) => (pressed = event.isPrimary ? event : undefined));
  scene.addEventListener("pointerup", (event) => {
    if (!pressed || event.button !== 0 || Math.hypot(event.x - pressed.x, event.y - pressed.y) > longestClick) return;
    click([(2 * event.offsetX) / scene.clientWidth - 1, 1 - (2 * event.offsetY) / scene.clientHeight], event.shiftKey);
  });
}
