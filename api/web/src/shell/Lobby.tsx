// What fills the page until a save is open.
import { tokenRefused } from "../api/token";
import { saveId } from "../state/place";
import { readSaves, saves, savesFailure } from "../state/saves";
import { form } from "../state/screen";
import { refresh, worldFailure } from "../state/world";
import { Empty, Failure, Loading } from "../ui/Status";
import { lookAt } from "../state/time";

function retry() {
  lookAt(null); // A link may ask for a time that is too far to predict.
  refresh();
  void readSaves();
}

export function Lobby() {
  const failure = saveId.value === null ? savesFailure.value : worldFailure.value;
  if (tokenRefused.value) {
    return (
      <Empty title="This service needs a token">
        <button class="primary" onClick={() => (form.value = { kind: "token" })}>
          Enter a token
        </button>
      </Empty>
    );
  }
  if (failure) {
    return (
      <Empty
        title={saveId.value === null ? "The saves cannot be listed" : "The save cannot be shown"}
      >
        <Failure error={failure} retry={retry} />
      </Empty>
    );
  }
  if (saveId.value !== null || saves.value?.length !== 0) return <Loading label="Loading…" />;
  return (
    <Empty title="No saves yet">
      <p>Start a space program, or drop a KSP .sfs file here.</p>
      <button class="primary" onClick={() => (form.value = { kind: "new" })}>
        Create a save
      </button>
    </Empty>
  );
}
