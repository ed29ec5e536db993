// A file dropped anywhere opens the form that takes it.
import { signal } from "@preact/signals";
import { form, tellFailure } from "../state/screen";
import { snapshot } from "../state/world";

export const isDragging = signal(false);

function take(files: FileList) {
  const file = files[0];
  if (!file || files.length > 1) {
    tellFailure("drop one file at a time");
  } else if (/\.(sfs|craft)$/i.test(file.name)) {
    form.value = { kind: "import", file };
  } else if (!/\.json$/i.test(file.name)) {
    tellFailure(`"${file.name}" is not a .sfs, a .craft or a design’s .json`);
  } else if (snapshot.peek()) {
    form.value = { kind: "launch", file };
  } else {
    tellFailure("a design is launched into a save, so make or open one first");
  }
}

export function listenForDrops(): void {
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    isDragging.value = true;
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) isDragging.value = false;
  });
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    isDragging.value = false;
    take(event.dataTransfer!.files);
  });
}
