/** Returns the page's element with this id. */
export function find<T extends HTMLElement = HTMLElement>(id: string): T {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no element "${id}"`);
  return element as T;
}

/** Makes an element. Strings become text, never markup, so they may come from files. */
export function make<K extends keyof HTMLElementTagNameMap>(tag: K, className: string, ...children: (string | Node)[]) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** Fills an element with a button for each name. */
export function buttons<T extends string>(id: string, names: readonly T[], press: (name: T) => void): void {
  find(id).replaceChildren(...names.map((name) => Object.assign(make("button", "", name), { onclick: () => press(name) })));
}

/** Marks the one of an element's buttons that has this name. */
export function select(id: string, name: string | undefined): void {
  for (const button of find(id).children) button.setAttribute("aria-pressed", String(button.textContent === name));
}

/** Shows a message over the scene, or with none, clears it. */
export function say(message = "", className = ""): void {
  Object.assign(find("message"), { textContent: message, className });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
  Object.assign(make("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
