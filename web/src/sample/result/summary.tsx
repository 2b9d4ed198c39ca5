import type { VNode } from "preact";
import type { Look } from "../../picture/look.js";
import { drawNumber, loaded, metadata, type Run, run, showDraw } from "../../state/workspace.js";
import { counted, formatCount, formatNumber, formatPercent } from "../../ui/format.js";
import { Notices } from "../../ui/messages.js";
import { CopyLink } from "../copy-link.js";
import { choiceWords, methodWords } from "../words.js";
import { Downloads } from "./downloads.js";
import { Gauges } from "./gauges.js";
import { Glossary } from "./glossary.js";

function describe({ result, settings, ownList, seconds }: Run): string {
  if (ownList) return `Your list, ${ownList}`;
  const { method, kernel, lengths, seed, strength = 1, balance, optimality, facts } = result;
  const gap = optimality && Math.abs((optimality.objective - optimality.bound) / optimality.bound);
  const isRescue = method === "max-pd" && facts.risk !== undefined;
  return [
    isRescue ? "Most diversity saved" : methodWords[method].title,
    balance !== undefined && `balance\u00a0${balance}`,
    settings.radius !== undefined && `radius\u00a0${settings.radius}`,
    facts.spent !== undefined && `cost\u00a0${formatNumber(facts.spent)}`,
    strength !== 1 && `strength\u00a0${formatNumber(strength)}`,
    ["exact", "chain", "max-det"].includes(method) && `${kernel}\u00a0kernel`,
    lengths !== "given" && choiceWords[lengths]?.toLowerCase(),
    facts.usesSeed && `seed\u00a0${seed}`,
    facts.gaveWay > 0 && `${formatCount(facts.gaveWay)} gave way`,
    optimality?.exact && (facts.tiedPicks ? "one of several proven best" : "proven best"),
    optimality?.exact === false &&
      (Number.isFinite(gap) && method !== "balanced"
        ? `within ${formatPercent(gap as number)} of the best`
        : "not proven best"),
    seconds >= 1 && `${seconds.toFixed(1)}\u00a0s`,
  ]
    .filter(Boolean)
    .join(", ");
}

function DrawPicker({ draws }: { draws: number }): VNode {
  const choose = (number: number): void => {
    if (Number.isInteger(number) && number >= 1 && number <= draws) showDraw(number - 1);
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
            <CopyLink />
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
