import { SHORTCUTS } from "../shell/keys";
import { closeForm } from "../state/screen";
import { Dialog } from "../ui/Dialog";

export function Help() {
  return (
    <Dialog title="Keys" action="Done" onSubmit={closeForm}>
      <dl class="keys">
        {SHORTCUTS.map(({ key, name, about }) => (
          <>
            <dt>
              <kbd>{name ?? key}</kbd>
            </dt>
            <dd>{about}</dd>
          </>
        ))}
      </dl>
      <p class="muted">
        On the map, the arrows turn the view, + and − zoom, F follows the selected vessel, and Home
        shows the whole system. See also the <a href="assets/licenses.txt">licences</a> of the
        page’s libraries.
      </p>
    </Dialog>
  );
}
