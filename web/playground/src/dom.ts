/** Returns the page's element with this id. */
export function find<T extends HTMLElement = HTMLElement>(id: string): T {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no element "${id}"`);
  return element as T;
}

/** Makes an element. Strings become text, never markup, so they may come from files. */
export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  ...children: (string | Node)[]
) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

export const input = (id: string) => find<HTMLInputElement>(id);

export function button(label: string, press: () => void): HTMLButtonElement {
  const element = make("button", "", label);
  element.onclick = press;
  return element;
}

/** Fills an element with a button for each name. */
export function buttons<T extends string>(id: string, names: readonly T[], press: (name: T) => void, labelOf = (name: T): string => name): void {
  const all = names.map((name) => Object.assign(button(labelOf(name), () => press(name)), { value: name }));
  find(id).replaceChildren(...all);
}

/** Marks the one of an element's buttons that has this name. */
export function select(id: string, name: string | undefined): void {
  for (const one of find(id).querySelectorAll("button")) one.setAttribute("aria-pressed", String(one.value === name));
}

/** Sets an element's text if it differs, which spares the browser a layout in most frames. */
export function write(id: string, text: string): void {
  const element = find(id);
  if (element.textContent !== text) element.textContent = text;
}

/** Shows a message under the scene, or with none, clears it. */
export function say(message = "", className = ""): void {
  const element = find("message");
  element.textContent = message;
  element.className = className;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function download(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  const link = make("a", "");
  link.href = href;
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
