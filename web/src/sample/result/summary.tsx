import type { VNode } from "preact";
import type { Look } from "../../picture/look.js";
import { loaded, metadata } from "../../state/session.js";
import { CopyButton } from "../../ui/buttons.js";
import { counted, formatCount, formatNumber, formatPercent } from "../../ui/format.js";
import { Notices } from "../../ui/messages.js";
import { linkOf } from "../link.js";
import { drawNumber, type Run, run } from "../state.js";
import { isRandom, methodWords } from "../words.js";
import { Downloads } from "./downloads.js";
import { Gauges } from "./gauges.js";
import { Glossary } from "./glossary.js";

function describe({ result, ownList, seconds }: Run): string {
  if (ownList) return `Your list, ${ownList}`;
  const { method, kernel, seed, strength = 1, optimality } = result;
  const gap = optimality && Math.abs(optimality.objective - optimality.bound) / optimality.bound;
  return [
    methodWords[method].title,
    strength !== 1 && `strength ${formatNumber(strength)}`,
    ["exact", "chain", "max-det", "max-pd"].includes(method) && `${kernel}\u00a0kernel`,
    isRandom(method) && `seed\u00a0${seed}`,
    optimality?.exact && "proven best",
    optimality?.exact === false &&
      Number.isFinite(gap) &&
      `within ${formatPercent(gap as number)} of the best`,
    seconds >= 1 && `${seconds.toFixed(1)}\u00a0s`,
  ]
    .filter(Boolean)
    .join(", ");
}

function DrawPicker({ draws }: { draws: number }): VNode {
  const choose = (number: number): void => {
    if (Number.isInteger(number) && number >= 1 && number <= draws) drawNumber.value = number - 1;
  };
  return (
    <label class="draw-picker">
      Draw
      <input
        type="number"
        min={1}
        max={draws}
        value={drawNumber.value + 1}
        onInput={(event): void => choose(event.currentTarget.valueAsNumber)}
      />
      of {formatCount(draws)}
    </label>
  );
}

export function Summary({ look }: { look: Look }): VNode {
  const current = run.value;
  return (
    <section class="sample-summary card" aria-label="Result">
      {current ? (
        <div class="summary">
          <div class="summary-title">
            <div class="described" role="status">
              <h2>
                {formatCount(current.result.k)} of {counted(current.loaded.summary.tips, "tip")}
              </h2>
              <p class="hint">{describe(current)}</p>
            </div>
            <Glossary />
            {current.result.draws.length > 1 && <DrawPicker draws={current.result.draws.length} />}
          </div>
          <Gauges run={current} />
          <div class="summary-actions">
            <Downloads run={current} look={look} />
            {linkOf(current) && (
              <CopyButton kind="quiet" icon="link" text={(): string => location.href}>
                Copy link
              </CopyButton>
            )}
          </div>
        </div>
      ) : (
        <p class="summary muted">The picks will appear here.</p>
      )}
      <div class="summary-messages">
        <Notices
          notices={[loaded.value?.summary, metadata.value, current?.result].flatMap(
            (each) => each?.notices ?? [],
          )}
        />
      </div>
    </section>
  );
}
