import type { Save } from "../api/records";
import { DAY, HOUR, MINUTE, YEAR } from "./units";

const twoDigits = (count: number) => String(Math.floor(count)).padStart(2, "0");

/** Gives a save's time as "T+1y 12d 04:30:00". */
export function elapsed(time: number): string {
  const whole = Math.floor(Math.abs(time));
  const years = whole >= YEAR ? `${Math.floor(whole / YEAR)}y ` : "";
  const days = whole >= DAY ? `${Math.floor((whole % YEAR) / DAY)}d ` : "";
  const clock = [(whole % DAY) / HOUR, (whole % HOUR) / MINUTE, whole % MINUTE].map(twoDigits);
  return `T${time < 0 ? "−" : "+"}${years}${days}${clock.join(":")}`;
}

/** Gives the service's RFC 3339 text as "2030-01-31 12:00:00 UTC". */
export function date(utc: string): string {
  return `${utc.slice(0, 10)} ${utc.slice(11, 19)} UTC`;
}

/**
 * Gives a date if the save has an epoch, and else the time elapsed. The date is counted from the
 * save's own, so it misses any leap second between the two.
 */
export function moment(time: number, save: Save | null): string {
  const day = new Date(Date.parse(save?.utc ?? "") + 1000 * (time - (save?.time ?? 0)));
  const year = day.getUTCFullYear();
  return year >= 1 && year <= 9999 ? date(day.toISOString()) : elapsed(time);
}
