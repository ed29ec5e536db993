import { useSignalEffect } from "@preact/signals";
import { tokenRefused } from "../api/token";
import { OpenForm } from "../forms/OpenForm";
import { Reference } from "../reference/Reference";
import { pageName, saveId } from "../state/place";
import { form, notice } from "../state/screen";
import { hasWorld, save, selected } from "../state/world";
import { Icon } from "../ui/Icon";
import { isDragging } from "./drops";
import { Header } from "./Header";
import { Lobby } from "./Lobby";
import { Workspace } from "./Workspace";
import "./shell.css";

function Notice() {
  const shown = notice.value;
  return (
    <div class="notices" aria-live="polite">
      {shown && (
        <div
          class={shown.isFailure ? "failure" : "notice"}
          role={shown.isFailure ? "alert" : "status"}
        >
          <p>{shown.text}</p>
          <button class="quiet" aria-label="Dismiss" onClick={() => (notice.value = null)}>
            <Icon name="close" />
          </button>
        </div>
      )}
    </div>
  );
}

function Content() {
  if (pageName.value === "api" && !tokenRefused.value) return <Reference />;
  return hasWorld.value ? <Workspace key={saveId.value} /> : <Lobby />;
}

export function App() {
  useSignalEffect(() => {
    if (tokenRefused.value) form.value = { kind: "token" };
  });
  useSignalEffect(() => {
    const names = [selected.value?.name, save.value?.name ?? save.value?.id, "vesseld"];
    document.title = names.filter(Boolean).join(" · ");
  });
  return (
    <div class="app">
      <Header />
      <main>
        <Content />
      </main>
      <Notice />
      <OpenForm />
      {isDragging.value && <div class="drop-cover">Drop a .sfs, a .craft or a design’s .json</div>}
    </div>
  );
}
