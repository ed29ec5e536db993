// One story of requests, in order. Its steps and their real replies are the examples of the
// OpenAPI document. After a change: cmake --build build --target examples
import { bearer, TOKENS } from "./client";
import type { Extras } from "./exchange";

export interface Notes extends Extras {
  /**
   * What in the reply depends on the day or the machine: the values of these keys, or the numbers
   * in a text. A page or a picture may be restyled at will, which is "all".
   */
  varies?: string[] | "numbers" | "all";
  /** It is asked again until the reply passes this. */
  until?: (reply: any) => boolean;
}

/** A step with no words is played and judged, but is no example. `{job}` is the last job. */
export type Step = [status: number, request: string, words: string, notes?: Notes];

const S = "/v1/saves/mission";
const V = `${S}/vessels/scout`;
const ANY = { sent: { "If-None-Match": "*" } };

const TUG = {
  name: "Tug",
  parts: [
    { id: "cabin", ref: "capsule" },
    { id: "tank", ref: "tank-small" },
    { id: "engine", ref: "engine-vacuum", stage: 1 },
  ],
  edges: [
    { parent: "cabin", parent_node: "bottom", child: "tank", child_node: "top" },
    { parent: "tank", parent_node: "bottom", child: "engine", child_node: "top" },
  ],
};
const BUOY = { parts: [{ id: "ball", shape: { type: "sphere", radius: 0.5 }, mass: 40 }] };
const BALLAST = { name: "Ballast", shape: { type: "box", size: [1, 1, 0.5] }, density: 2000 };
const KICK = { type: "delta_velocity", value: [25, 0, 0], frame: "orbital", start: "now+10m" };
const DOSE = { kind: "scalar", unit: "Sv/h", models: [{ type: "uniform", value: 1e-5 }] };

// prettier-ignore
const SAVES: Step[] = [
  [201, "POST /v1/saves", "A save in the stock system", { body: { id: "mission", name: "First mission", system: "kerbol" } }],
  [200, "GET /v1/saves?limit=10", "The first ten"],
  [200, `PATCH ${S}`, "A finer physics step", { body: { settings: { step: 0.01 } } }],
  [200, `GET ${S}`, "The save"],
  [304, `GET ${S}`, "", ANY],
  [200, `GET ${S}/bodies?limit=1`, "The star"],
  [200, `GET ${S}/bodies/Mun/state?time=6h`, "The Mun, six hours after the epoch"],
];

// prettier-ignore
const DESIGNS: Step[] = [
  [200, `GET ${S}/parts?limit=1`, "The first of the built-in parts"],
  [201, `PUT ${S}/parts/ballast`, "A new part", { body: BALLAST }],
  [200, `PUT ${S}/parts/ballast`, "The same, made denser", { body: { ...BALLAST, density: 2700 } }],
  [200, `GET ${S}/parts/ballast`, "The part"],
  [304, `GET ${S}/parts/ballast`, "", ANY],
  [204, `DELETE ${S}/parts/ballast`, "A part that nothing uses"],
  [201, `POST ${S}/designs`, "A tug, of parts from the catalogue", { body: { id: "tug", ...TUG } }],
  [201, `PUT ${S}/designs/buoy`, "A design of one plain part", { body: BUOY }],
  [200, `PUT ${S}/designs/buoy`, "The same, with a price", { body: { ...BUOY, cost: 50 } }],
  [200, `GET ${S}/designs?limit=1`, "The first design"],
  [200, `GET ${S}/designs/buoy`, "The design, with what is computed of it"],
  [304, `GET ${S}/designs/buoy`, "", ANY],
  [204, `DELETE ${S}/designs/buoy`, "A design"],
];

// prettier-ignore
const VESSELS: Step[] = [
  [201, `POST ${S}/vessels`, "Into a circular orbit", { body: { id: "scout", name: "Scout", design: "tug", orbit: { body: "Kerbin", altitude: 100000, inclination_deg: 6 } }, sent: { "Idempotency-Key": "launch-1" } }],
  [201, `POST ${S}/vessels`, "Two at once", { body: [
    { id: "buoy", design: BUOY, orbit: { body: "Kerbin", altitude: 150000, mean_anomaly_deg: 20 } },
    { id: "marker", design: BUOY, surface: { body: "Mun", latitude_deg: 10, longitude_deg: 20 } }] }],
  [200, `GET ${S}/vessels?limit=1`, "The first vessel"],
  [200, `GET ${V}`, "The vessel and its state"],
  [304, `GET ${V}`, "", ANY],
  [200, `PATCH ${V}`, "A new name", { body: { name: "Scout 1" } }],
  [200, `GET ${V}/parts?limit=1`, "The cabin"],
  [200, `GET ${V}/islands`, "A rigid vessel is one island"],
  [200, `GET ${V}/graph`, "How the parts are joined"],
  [200, `PUT ${S}/observers/scout`, "Physics around a vessel, for a minute", { body: { lease: "1m" } }],
  [202, `PUT ${V}/controls`, "A gentle turn", { body: { rotate: [0.2, 0, 0] } }],
  [204, `DELETE ${S}/observers/scout`, "Back on rails"],
];

// prettier-ignore
const MOTION: Step[] = [
  [200, `GET ${V}/state?time=now%2B10m&frame=fixed`, "Ten minutes on, in axes that turn with Kerbin"],
  [200, `GET ${S}/states?time=1h&limit=1`, "The first vessel, an hour after the epoch"],
  [200, `GET ${V}/trajectory?to=20m&step=10m`, "The next twenty minutes"],
  [200, `GET ${V}/trajectory?to=10m&samples=2&fields=surface,sunlight,mass,resources`, "With the ground track, light and tanks"],
  [200, `GET ${V}/trajectory?to=20m&step=10m&format=csv`, "For a spreadsheet"],
  [200, `GET ${V}/trajectory?to=2m&samples=2&format=oem`, "As a CCSDS ephemeris", { varies: "numbers" }],
  [200, `GET ${V}/trajectory?to=2m&samples=2&format=czml`, ""],
  [200, `GET ${V}/trajectory?format=svg`, "As a picture", { varies: "all" }],
  [200, `GET ${V}/eclipses?to=1h`, "The next hour's nights"],
  [200, `GET ${V}/approaches?target=buoy&to=1h`, "As it passes under the buoy"],
  [200, `PATCH ${S}/vessels/marker`, "", { body: { propagator: "pawn" } }],
  [200, `PUT ${S}/vessels/marker/state`, "Where a client has put its pawn", { body: { client: "cockpit", body: "Mun", position: [250000, 0, 0], velocity: [0, 510, 0] } }],
  [204, `DELETE ${S}/vessels/marker`, "A vessel"],
];

// prettier-ignore
const FLYING: Step[] = [
  [201, `PUT ${V}/effects/kick`, "A kick in ten minutes", { body: KICK }],
  [200, `PUT ${V}/effects/kick`, "The same, made harder", { body: { ...KICK, value: [40, 0, 0] } }],
  [200, `GET ${V}/effects`, "What is to act"],
  [200, `GET ${V}/effects/kick`, "The effect"],
  [304, `GET ${V}/effects/kick`, "", ANY],
  [204, `DELETE ${V}/effects/kick`, "Before it has acted"],
  [200, `POST ${V}/commands`, "Fire a stage now", { body: { type: "stage" } }],
  [201, `POST ${V}/commands`, "Plan two burns", { body: [
    { type: "burn", id: "raise", delta_v: [120, 0, 0], impulsive: true, after: "20m" },
    { type: "burn", id: "trim", duration: 2, after: "50m" }] }],
  [200, `GET ${V}/plan`, "What waits"],
  [204, `DELETE ${V}/plan/trim`, "Call a burn off"],
];

// prettier-ignore
const FIELDS: Step[] = [
  [201, `PUT ${S}/fields/dose`, "Radiation, the same everywhere", { body: DOSE }],
  [200, `PUT ${S}/fields/dose`, "The same, in another unit", { body: { ...DOSE, unit: "Gy/h" } }],
  [200, `GET ${S}/fields?limit=2`, "The first two"],
  [200, `GET ${S}/fields/dose`, "The field"],
  [304, `GET ${S}/fields/dose`, "", ANY],
  [200, `GET ${S}/fields/air_density/sample?body=Kerbin&position=605000,0,0`, "The air, 5 km up"],
  [204, `DELETE ${S}/fields/dose`, "A field of the save's own"],
];

// prettier-ignore
const CAREER: Step[] = [
  [200, `PATCH ${S}/career`, "Start to keep funds", { body: { funds: 50000, upkeep: 100 } }],
  [201, `POST ${S}/career/ledger`, "A payment", { body: { amount: -250, memo: "Paint" } }],
  [200, `GET ${S}/career`, "The career"],
  [304, `GET ${S}/career`, "", ANY],
  [200, `GET ${S}/career/ledger`, "Where the funds went"],
  [201, `POST ${S}/contracts`, "Reach a higher orbit", { body: { id: "higher", name: "Go higher", vessel: "scout", deadline: "now+10d", reward: { funds: 20000 }, conditions: [{ type: "orbit", body: "Kerbin", apoapsis_altitude: { min: 200000 } }] } }],
  [200, `PATCH ${S}/contracts/higher`, "More time", { body: { deadline: "now+20d" } }],
  [200, `GET ${S}/contracts`, "All of them"],
  [200, `GET ${S}/contracts/higher`, "The contract"],
  [304, `GET ${S}/contracts/higher`, "", ANY],
  [201, `POST ${S}/alarms`, "At a time", { body: { id: "check", name: "Check the orbit", vessel: "scout", time: "now+2h" } }],
  [200, `PATCH ${S}/alarms/check`, "An hour later", { body: { time: "now+3h" } }],
  [200, `GET ${S}/alarms`, "All of them"],
  [200, `GET ${S}/alarms/check`, "The alarm"],
  [304, `GET ${S}/alarms/check`, "", ANY],
  [201, `POST ${S}/crew`, "A pilot", { body: { id: "pilot", name: "Pilot", supplies: {} } }],
  [200, `PATCH ${S}/crew/pilot`, "Go aboard", { body: { vessel: "scout", part: "cabin" } }],
  [200, `GET ${S}/crew`, "The roster"],
  [200, `GET ${S}/crew/pilot`, "The crew member"],
  [304, `GET ${S}/crew/pilot`, "", ANY],
];

// prettier-ignore
const TIME: Step[] = [
  [200, `POST ${S}/advance`, "An hour, or until a contract is met", { body: { by: "1h", stop_on: ["contract_completed"] } }],
  [202, `POST ${S}/advance`, "As a job", { body: { to: "1h" }, sent: { Prefer: "respond-async" }, varies: ["id", "state", "progress", "result"] }],
  [200, `GET ${S}/jobs/{job}`, "A job that is done", { varies: ["id"], until: (job) => job.state === "done" }],
  [200, `GET ${S}/jobs`, "The save's jobs", { varies: ["id"] }],
  [200, `DELETE ${S}/jobs/{job}`, "One that has ended stays as it is", { varies: ["id"] }],
  [200, `GET ${S}/events?vessel=scout&limit=2`, "A vessel's first two"],
  [200, `GET ${S}/stream?after=7&near=scout&follow=false`, "The rest of the log, and one frame"],
  [200, `GET ${S}/report?since=30m&horizon=1d`, "The last half hour, and the next day"],
  [200, `GET ${S}/report?format=text`, "For a terminal"],
  [200, `GET ${S}/report?format=html`, "For a browser", { varies: "all" }],
  [204, `DELETE ${S}/contracts/higher`, "A contract"],
  [204, `DELETE ${S}/alarms/check`, "An alarm"],
  [204, `DELETE ${S}/crew/pilot`, "A crew member"],
];

const SFS = `GAME
{
	Title = Sandbox
	FLIGHTSTATE
	{
		UT = 1000
	}
}
`;
const CRAFT = `ship = Pod
PART
{
	part = core_4294000001
	pos = 0,15,0
	rot = 0,0,0,1
}
`;
const ICE = {
  design: { id: "tanker", parts: [{ ...BUOY.parts[0], resources: { ice: { capacity: 100 } } }] },
  resources: { ice: { mass_per_unit: 1 } },
};

// prettier-ignore
const IMPORTS: Step[] = [
  [201, "POST /v1/saves/copy/import", "A small archive", { body: { save: { system: "kerbol", time: 3600 }, catalog: [], designs: [{ id: "buoy", ...BUOY }] } }],
  [200, "GET /v1/saves/copy/export", "A save with one design"],
  [200, `GET ${S}/export`, ""],
  [201, "POST /v1/saves/copy/import/design", "A design and its resource", { body: ICE }],
  [200, "POST /v1/saves/copy/import/design?replace=true", "", { body: ICE }],
  [204, "DELETE /v1/saves/copy", "A save and its backups"],
  [201, "POST /v1/saves/game/import/sfs", "A game with no vessels", { body: SFS }],
  [201, "POST /v1/saves/game/import/craft", "A craft of one part", { body: CRAFT }],
  [200, "POST /v1/saves/game/import/craft?replace=true", "", { body: CRAFT }],
];

// prettier-ignore
const UPKEEP: Step[] = [
  [200, `GET ${S}/check`, "A sound save"],
  [201, `POST ${S}/backups`, "A backup", { varies: ["name", "bytes"] }],
  [200, `GET ${S}/backups`, "The save's backups", { varies: ["name", "bytes"] }],
  [200, `POST ${S}/restore`, "Go back to the last backup", { body: {}, varies: ["name", "bytes"] }],
];

// prettier-ignore
const SERVICE: Step[] = [
  [200, "GET /healthz", "It is alive", { varies: ["version"] }],
  [200, "GET /metrics", "The metrics", { varies: "numbers" }],
  [200, "GET /v1/openapi.json", "This document"],
  [200, "GET /", "The page", { varies: "all" }],
  [304, "GET /", "", ANY],
  [200, "GET /assets/icon.svg", "The icon", { varies: "all" }],
  [304, "GET /assets/icon.svg", "", ANY],
  [200, "GET /assets/app.js", ""],
  [200, "GET /assets/app.css", ""],
  [200, "GET /assets/licenses.txt", ""],
  [200, "GET /assets/inter-latin-wght-normal.woff2", ""],
];

// prettier-ignore
const PROBLEMS: Step[] = [
  [400, `POST ${S}/advance`, "A body that is not JSON", { body: '{"by": 1h}' }],
  [401, `GET ${S}`, "An unknown token", { sent: bearer("not-a-token-of-this-service") }],
  [403, `DELETE ${S}`, "A token that may only read", { sent: bearer(TOKENS.read) }],
  [404, `GET ${S}/vessels/nobody`, "No such vessel"],
  [409, "POST /v1/saves", "An id that is taken", { body: { id: "mission" } }],
  [412, `PATCH ${V}`, "A stale ETag", { body: { name: "Scout 2" }, varies: ["detail"], sent: { "If-Match": '"stale"' } }],
  [413, `POST ${S}/designs`, "A body past the limit", { sent: { "Content-Length": "20000000" } }],
  [422, `POST ${S}/vessels`, "An orbit that cannot be", { body: { design: "tug", orbit: { body: "Kerbin", altitude: 100000, eccentricity: -1 } } }],
];

export const STORY: Step[] = [
  SAVES,
  DESIGNS,
  VESSELS,
  MOTION,
  FLYING,
  FIELDS,
  CAREER,
  TIME,
  IMPORTS,
  UPKEEP,
  SERVICE,
  PROBLEMS,
].flat();
