// The fields that say where a vessel is launched.
import { useState } from "preact/hooks";
import type { Body } from "../api/records";
import { focusBody } from "../state/place";
import { selected, snapshot } from "../state/world";
import { Field, type Answers } from "../ui/Dialog";

const KILOMETRE = 1000;
const HOMES = ["Kerbin", "Earth"];

export function readPlacement(answers: Answers): object {
  const body = answers("body");
  const number = (name: string) => Number(answers(name));
  if (answers("placement") === "surface") {
    return {
      surface: { body, latitude_deg: number("latitude"), longitude_deg: number("longitude") },
    };
  }
  const periapsis_altitude = number("periapsis") * KILOMETRE;
  const apoapsis_altitude = answers("apoapsis")
    ? number("apoapsis") * KILOMETRE
    : periapsis_altitude;
  return {
    orbit: { body, periapsis_altitude, apoapsis_altitude, inclination_deg: number("inclination") },
  };
}

/** In km: a round height that is well clear of the air. */
function lowOrbit(body?: Body): number {
  const clear = Math.max(1.4 * (body?.atmosphere?.depth ?? 0), 0.05 * (body?.radius ?? 0));
  return Math.max(10, Number((clear / KILOMETRE).toPrecision(1)));
}

function NumberField({ label, name, start }: { label: string; name: string; start?: number }) {
  const isOptional = start === undefined;
  return (
    <Field label={label}>
      <input
        name={name}
        type="number"
        step="any"
        required={!isOptional}
        defaultValue={String(start ?? "")}
        placeholder={isOptional ? "Circular" : undefined}
      />
    </Field>
  );
}

export function Placement() {
  const bodies = snapshot.peek()?.bodies ?? [];
  const named = (name?: string | null) => bodies.find((body) => body.name === name);
  const likely = [focusBody.peek(), selected.peek()?.state?.body, ...HOMES];
  const [body, setBody] = useState(() => likely.map(named).find(Boolean) ?? bodies[0]);
  const [placement, setPlacement] = useState("orbit");
  return (
    <div class="fields">
      <Field label="Body">
        <select
          name="body"
          value={body?.name}
          onChange={(event) => setBody(named(event.currentTarget.value))}
        >
          {bodies.map(({ name }) => (
            <option value={name}>{name}</option>
          ))}
        </select>
      </Field>
      <Field label="Placement">
        <select
          name="placement"
          value={placement}
          onChange={(event) => setPlacement(event.currentTarget.value)}
        >
          <option value="orbit">In orbit</option>
          <option value="surface">On the surface</option>
        </select>
      </Field>
      {placement === "orbit" ? (
        <>
          <NumberField
            key={`low ${body?.name}`}
            label="Periapsis, km"
            name="periapsis"
            start={lowOrbit(body)}
          />
          <NumberField key="high" label="Apoapsis, km" name="apoapsis" />
          <NumberField key="tilt" label="Inclination, °" name="inclination" start={0} />
        </>
      ) : (
        <>
          <NumberField key="north" label="Latitude, °" name="latitude" start={0} />
          <NumberField key="east" label="Longitude, °" name="longitude" start={0} />
        </>
      )}
    </div>
  );
}
