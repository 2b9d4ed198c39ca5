import type { ComponentType, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { loaded } from "../state/workspace.js";
import { CopyButton } from "../ui/buttons.js";
import { usePageTitle } from "../ui/use-page-title.js";
import { ByChanceStep } from "./by-chance.js";
import { ByHandStep } from "./by-hand.js";
import { ChoosingStep } from "./choosing.js";
import { ExperimentStep } from "./experiment.js";
import { KernelStep } from "./kernel.js";
import "./learn.css";
import "./figures.css";
import "./contest.css";
import { LifeStep } from "./life.js";
import { MixingStep } from "./mixing.js";
import { RankingStep } from "./ranking.js";
import { RivalsStep } from "./rivals.js";
import { currentLink, showsOwnTree, step } from "./settings.js";
import { SpreadStep } from "./spread.js";
import { hashOf, parts, type Step, steps, worksheet } from "./steps.js";
import { Worksheet } from "./worksheet.js";

const views: Record<string, ComponentType> = {
  pick: ByHandStep,
  bias: ByChanceStep,
  1: KernelStep,
  2: RivalsStep,
  3: RankingStep,
  4: MixingStep,
  5: ExperimentStep,
  6: LifeStep,
  spread: SpreadStep,
  choose: ChoosingStep,
  worksheet: Worksheet,
};

function neighbour(offset: number): Step | undefined {
  const place = steps.indexOf(step.value);
  return place < 0 ? undefined : steps[place + offset];
}

const keyOffsets: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

function onKeyDown(event: KeyboardEvent): void {
  const offset = keyOffsets[event.key];
  const next = offset && neighbour(offset);
  const isTaken = (event.target as Element).closest(
    "input, select, canvas, .matrix, .wide[tabindex]",
  );
  const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (next && !isTaken && !isModified) location.hash = hashOf(next);
}

function Tab({ own }: { own: Step }): VNode {
  const isCurrent = own === step.value;
  return (
    <a
      href={hashOf(own)}
      aria-current={isCurrent ? "step" : undefined}
      onClick={(event): void => {
        if (isCurrent) event.preventDefault();
      }}
    >
      <b>{own.mark}</b> <span>{own.name}</span>
    </a>
  );
}

function StepLink({ to, words }: { to?: Step; words: string }): VNode | null {
  return to ? (
    <a class="button" href={hashOf(to)}>
      {words}: {to.name}
    </a>
  ) : null;
}

function Footer(): VNode {
  const { section } = step.value;
  return (
    <footer>
      <p class="hint">
        {section ? `Section ${section} of` : "The paper:"} Wehbe, Wicker, Al-Ayoubi and Moulinier
        (2021), <cite>Fixed-size determinantal point processes sampling for species phylogeny</cite>
        . {step.value !== worksheet && <a href={hashOf(worksheet)}>Worksheet for a class</a>}
      </p>
      <CopyButton kind="quiet" icon="link" text={currentLink} disabled={showsOwnTree.value}>
        Copy link
      </CopyButton>
      <StepLink to={neighbour(-1)} words="Back" />
      <StepLink to={neighbour(1)} words="Next" />
      {step.value === steps.at(-1) && (
        <a class="button" href="#sample">
          Next: your own tree
        </a>
      )}
    </footer>
  );
}

export default function Learn(): VNode {
  const { id, mark, name } = step.value;
  const View = views[id] as ComponentType;
  usePageTitle(`${mark} ${name} · Learn`.trim());
  useEffect(() => void scrollTo(0, 0), [id]);
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return (): void => removeEventListener("keydown", onKeyDown);
  }, []);
  return (
    <div class="learn">
      <nav aria-label="Steps">
        {parts.map(([title, own]) => (
          <div key={title} style={{ flexGrow: own.length }}>
            <span class="hint">{title}</span>
            {own.map((each) => (
              <Tab key={each.id} own={each} />
            ))}
          </div>
        ))}
      </nav>
      <View key={showsOwnTree.value && loaded.value?.tree.id} />
      <Footer />
    </div>
  );
}
