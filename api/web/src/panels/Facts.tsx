import { vesselPath } from "../api/client";
import { isGrounded, type Elements, type State, type Vessel } from "../api/records";
import { lookedTime } from "../state/place";
import { save } from "../state/world";
import { moment } from "../text/dates";
import { angle, distance, duration, mass, speed, unitOf } from "../text/units";
import { label } from "../text/words";
import { DownloadLink } from "../ui/DownloadLink";
import { Failure } from "../ui/Status";
import { Group, Readings } from "./Readings";

const FORMATS = ["csv", "oem", "czml", "svg"];
const LOW_SHARE = 0.1;

function Orbit({ orbit }: { orbit: Elements }) {
  return (
    <Group title="Orbit">
      <Readings
        rows={{
          Apoapsis: distance(orbit.apoapsis_altitude),
          Periapsis: distance(orbit.periapsis_altitude),
          Period: duration(orbit.period),
          Eccentricity: orbit.eccentricity.toFixed(4),
          Inclination: angle(orbit.inclination_deg),
          "Ascending node": angle(orbit.ascending_node_deg),
        }}
      />
    </Group>
  );
}

function Resources({ resources }: Pick<State, "resources">) {
  const stocks = Object.entries(resources);
  return stocks.length === 0 ? null : (
    <Group title="Resources">
      {stocks.map(([name, stock]) => (
        <div class="stock">
          <span class="clipped">{label(name)}</span>
          <span class="figure">
            {unitOf(name)(stock.amount)} <span class="muted">/ {unitOf(name)(stock.capacity)}</span>
          </span>
          <progress
            class={stock.amount < LOW_SHARE * stock.capacity ? "low" : ""}
            aria-label={label(name)}
            value={stock.amount}
            max={stock.capacity || 1}
          />
        </div>
      ))}
    </Group>
  );
}

function Motion({ state }: { state: State }) {
  const { surface, orbit } = state;
  const isDown = isGrounded(state);
  return (
    <>
      <Readings
        form="large"
        rows={{
          Altitude: distance(surface?.altitude),
          Speed: speed(isDown ? surface?.speed : state.velocity && Math.hypot(...state.velocity)),
          Mass: mass(state.mass),
        }}
      />
      {orbit && !isDown && <Orbit orbit={orbit} />}
      {surface && (
        <Group title="Over the ground">
          <Readings
            rows={{
              Latitude: angle(surface.latitude_deg),
              Longitude: angle(surface.longitude_deg),
              "Ground speed": speed(surface.speed),
            }}
          />
        </Group>
      )}
      <Resources resources={state.resources} />
    </>
  );
}

export function Facts({ vessel }: { vessel: Vessel }) {
  const { id, state, launched } = vessel;
  const open = save.value;
  const path = `${vesselPath(open?.id ?? "", id)}/trajectory`;
  const from = lookedTime.value ?? undefined;
  return (
    <div class="groups">
      {vessel.damage && <Failure error={new Error(vessel.damage)} />}
      {state && <Motion state={state} />}
      <Group title="Record">
        <Readings
          form="listed"
          rows={{
            Id: id,
            Design: vessel.design,
            Launched: launched === undefined ? undefined : moment(launched, open),
            Simulation: state?.simulation ? label(state.simulation) : undefined,
          }}
        />
      </Group>
      <Group title="Export the trajectory">
        <div class="downloads">
          {FORMATS.map((format) => (
            <DownloadLink path={path} query={{ format, from }} fileName={`${id}.${format}`}>
              {format.toUpperCase()}
            </DownloadLink>
          ))}
        </div>
      </Group>
    </div>
  );
}
