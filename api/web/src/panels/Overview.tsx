// The save as a whole, shown while no vessel is selected.
import { savePath } from "../api/client";
import { focusBody, go } from "../state/place";
import { pane } from "../state/screen";
import { save, snapshot, type PlacedBody } from "../state/world";
import { amount, distance } from "../text/units";
import { counted } from "../text/words";
import { DownloadLink } from "../ui/DownloadLink";
import { Failure } from "../ui/Status";
import { Group, Readings } from "./Readings";

function show(body: string) {
  go({ body });
  pane.value = "map";
}

function Family(props: { parent?: string; bodies: PlacedBody[]; counts: Map<string, number> }) {
  const children = props.bodies.filter(({ parent }) => parent === props.parent);
  const reach = ({ state }: PlacedBody) => state.orbit?.semi_major_axis ?? 0;
  return children.length === 0 ? null : (
    <ul class="family">
      {children
        .sort((a, b) => reach(a) - reach(b))
        .map(({ name, radius }) => (
          <li key={name}>
            <button
              class="quiet"
              aria-pressed={name === focusBody.value}
              onClick={() => show(name)}
            >
              <strong class="clipped">{name}</strong>
              <span class="count">
                {props.counts.has(name) && counted(props.counts.get(name)!, "vessel")}
              </span>
              <span class="figure">{distance(radius)}</span>
            </button>
            <Family {...props} parent={name} />
          </li>
        ))}
    </ul>
  );
}

export function Overview({ missing }: { missing: string | null }) {
  const open = save.value;
  const world = snapshot.value;
  if (!open || !world) return null;
  const counts = new Map<string, number>();
  for (const { state } of world.vessels) {
    if (state?.body) counts.set(state.body, (counts.get(state.body) ?? 0) + 1);
  }
  const having = (...situations: string[]) =>
    amount(world.vessels.filter(({ state }) => situations.includes(state?.situation ?? "")).length);
  return (
    <>
      <div class="inspector-head">
        <h2>{open.name ?? open.id}</h2>
        <p class="muted">Choose a vessel, in the list or on the map.</p>
      </div>
      <div class="inspector-body groups">
        {missing && <Failure error={new Error(`the save has no vessel "${missing}"`)} />}
        <Readings
          form="large"
          rows={{
            "In flight": having("orbiting", "escaping", "suborbital", "flying"),
            Landed: having("landed", "splashed"),
            Lost: having("destroyed"),
          }}
        />
        <Group title="Bodies and their radii">
          <Family bodies={world.bodies} counts={counts} />
        </Group>
        <Group title="Export the save">
          <div class="downloads">
            <DownloadLink path={`${savePath(open.id)}/export`} fileName={`${open.id}.json`}>
              Archive
            </DownloadLink>
          </div>
        </Group>
      </div>
    </>
  );
}
