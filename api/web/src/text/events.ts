import type { LogEvent } from "../api/records";

/** What an event's vessel did. The log names a simulation as the API does, which is no prose. */
export function deed({ type, from, to, message }: LogEvent): string {
  if (type !== "simulation_change") return message;
  if (to === "physical") return "entered physics";
  if (to === "background") return "went into the background";
  return from === "physical" ? "went back on rails" : "came near an observer";
}
