import { find } from "../dom.js";
import { sourcesOf, type Source } from "../files/gather.js";

/** Calls back with whatever is dropped on the page, or chosen with one of its buttons. */
export function onFiles(take: (sources: Source[]) => void): void {
  for (const id of ["open", "sound"]) {
    const chooser = find<HTMLInputElement>(`${id}-chooser`);
    find(id).onclick = () => chooser.click();
    chooser.onchange = () => {
      if (chooser.files?.length) take(Array.from(chooser.files));
      chooser.value = ""; // So that the same file can be chosen again once it is edited.
    };
  }

  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      const sources = type === "drop" && event.dataTransfer ? sourcesOf(event.dataTransfer) : [];
      if (sources.length > 0) take(sources);
    });
  }
}
