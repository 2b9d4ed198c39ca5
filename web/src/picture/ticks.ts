// Round values for a scale bar or an axis.
import { utcTicks } from "d3-time";

export interface Tick {
  value: number;
  text: string;
}

/** The largest of 1, 2 or 5 times a power of ten that is at most `limit`. */
export function roundLength(limit: number): number {
  const power = 10 ** Math.floor(Math.log10(limit));
  return power * ([5, 2].find((step) => step * power <= limit) ?? 1);
}

/** At most about `most` round numbers. */
export function numberTicks(least: number, greatest: number, most: number): Tick[] {
  const step = roundLength((2.5 * (greatest - least)) / most);
  const first = Math.ceil(least / step);
  return Array.from({ length: Math.floor(greatest / step) - first + 1 }, (_, place) => {
    const value = (first + place) * step;
    return { value, text: String(Number(value.toPrecision(12))).replace("-", "−") };
  });
}

function startOf(year: number): number {
  return new Date(0).setUTCFullYear(year);
}

function dateOf(decimal: number): Date {
  const year = Math.floor(decimal);
  return new Date(startOf(year) + (decimal - year) * (startOf(year + 1) - startOf(year)));
}

function decimalOf(date: Date): number {
  const year = date.getUTCFullYear();
  return year + (date.getTime() - startOf(year)) / (startOf(year + 1) - startOf(year));
}

/** Years, months or days between two decimal years. */
export function calendarTicks(first: number, last: number, most: number): Tick[] {
  const years = last - first;
  if (years > 3) return numberTicks(first, last, Math.min(most, 2.4 * years));
  const ticks = utcTicks(dateOf(first), dateOf(last), most / 2.5)
    .map((date) => ({
      value: decimalOf(date),
      text: date.toISOString().replace(/T00:00:00.*/, ""),
    }))
    .filter(({ text }) => !text.includes("T"));
  const idle = ["-01-01", "-01"].find((end) => ticks.every(({ text }) => text.endsWith(end)));
  return idle ? ticks.map((tick) => ({ ...tick, text: tick.text.slice(0, -idle.length) })) : ticks;
}
