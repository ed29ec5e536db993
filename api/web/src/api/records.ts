// The fields of the service's records that the page reads. Units are SI, as in docs/api.md.

export type Vector = readonly [number, number, number];
export type Quaternion = readonly [number, number, number, number];

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

export interface Clock {
  running?: boolean | null;
  rate?: number | null;
}

export interface Save {
  id: string;
  name?: string;
  epoch?: string;
  time: number;
  utc?: string;
  clock?: Clock;
  damage?: string;
  parked?: string;
}

export interface Elements {
  semi_major_axis: number | null;
  eccentricity: number;
  inclination_deg: number;
  ascending_node_deg: number;
  periapsis_argument_deg: number;
  mean_anomaly_deg: number;
  periapsis_altitude: number;
  apoapsis_altitude: number | null;
  period: number | null;
}

export interface BodyState {
  time: number;
  /** What `position`, `velocity` and `orbit` are relative to. */
  body: string;
  position: Vector;
  velocity: Vector;
  rotation: Quaternion;
  angular_velocity: Vector;
  orbit: Elements | null;
}

export interface Body {
  name: string;
  gm: number;
  radius: number;
  parent?: string;
  soi?: number;
  rotation_period?: number;
  pole?: Vector;
  atmosphere?: { depth: number };
  ocean?: boolean;
  luminosity?: number;
  meta?: Record<string, unknown>;
}

export type Situation =
  "orbiting" | "escaping" | "suborbital" | "flying" | "landed" | "splashed" | "destroyed";

export function isGrounded({ situation }: State): boolean {
  return situation === "landed" || situation === "splashed" || situation === "destroyed";
}

export interface State {
  time: number;
  utc?: string | null;
  body: string | null;
  position: Vector | null;
  velocity: Vector | null;
  rotation: Quaternion | null;
  mass: number | null;
  situation: Situation | null;
  simulation: "background" | "on_rails" | "physical" | null;
  pinned: boolean;
  orbit: Elements | null;
  surface: { latitude_deg: number; longitude_deg: number; altitude: number; speed: number } | null;
  resources: Record<string, { amount: number; capacity: number }>;
}

export interface Vessel {
  id: string;
  name: string;
  design?: string;
  launched?: number;
  docked_to?: string;
  damage?: string;
  /** Null if it is damaged, or had not been launched at the time asked for. */
  state: State | null;
}

export interface LogEvent {
  seq: number;
  time: number;
  utc?: string;
  type: string;
  message: string;
  vessel?: string;
  vessel_name?: string;
  body?: string;
  from?: string;
  to?: string;
}

export interface Problem {
  status: number;
  title: string;
  detail: string;
  code: string;
  pointer?: string;
}
