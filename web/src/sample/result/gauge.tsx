import type { VNode } from "preact";
import type { Band, Best } from "#api";
import { formatNumber } from "../../ui/format.js";

export interface GaugeProps {
  title: string;
  about: string;
  value: number;
  random?: Band;
  optimum?: Best;
  higherIsBetter: boolean;
  /** Switches to the method that does best here. Absent where other settings would change its set. */
  onImprove?: () => void;
}

/** A score on a line that gets better to the right, between random draws and the best possible. */
export function Gauge(props: GaugeProps): VNode {
  const { title, about, value, random, optimum, higherIsBetter, onImprove } = props;
  const { objective: best, bound = 0, exact, without } = optimum ?? {};
  const known = [value, ...(random ?? []), best ?? value];
  const [least, most] = [Math.min(...known), Math.max(...known)];
  const percent = (score: number): number => {
    const share = most > least ? (score - least) / (most - least) : Number(higherIsBetter);
    return 3 + 94 * (higherIsBetter ? share : 1 - share);
  };
  const [start = 0, end = 0] = random?.map(percent).sort((a, b) => a - b) ?? [];
  const short = (score: number, digits = 3): string =>
    formatNumber(score >= 1000 ? score : Number(score.toPrecision(digits)));
  const isBest = best !== undefined && Math.abs(value - best) <= 1e-9 * Math.abs(best);
  const bestWords = best === undefined ? "" : `${exact ? "best" : "best found"} ${short(best)}`;
  // A method that cannot take the user's constraints is not offered.
  const canImprove =
    onImprove && best !== undefined && !without && !isBest && higherIsBetter === best > value;
  const caveats = [
    without && `The marks take no account of your ${without}.`,
    exact === false && `No set can beat ${short(bound)}.`,
  ].filter(Boolean);
  return (
    <div class="gauge" title={about}>
      <p>
        <span>{title}</span>
        <strong>{short(value)}</strong>
      </p>
      <svg aria-hidden="true">
        <line x1="0" x2="100%" y1="50%" y2="50%" />
        {random && (
          <rect x={`${start - 1}%`} width={`${end - start + 2}%`} y="20%" height="60%" rx="3" />
        )}
        {best !== undefined && (
          <line class="best" x1={`${percent(best)}%`} x2={`${percent(best)}%`} y1="0" y2="100%" />
        )}
        {random && <circle cx={`${percent(value)}%`} cy="50%" r="5.5" />}
      </svg>
      <p class="hint">
        <span>
          {random &&
            `uniform ${[...new Set(random.map((end) => short(end, most < 0.01 ? 2 : 3)))].join("–")}`}
        </span>
        {canImprove ? (
          <button
            type="button"
            class="bare"
            onClick={onImprove}
            title="Pick the set that does best here"
          >
            {bestWords} →
          </button>
        ) : (
          <span>{isBest && exact ? "best possible" : bestWords}</span>
        )}
      </p>
      {caveats.length > 0 && <p class="hint">{caveats.join(" ")}</p>}
    </div>
  );
}
