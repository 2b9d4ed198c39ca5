import type { ComponentType, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { parameters, lastHashes as viewHashes } from "../state/route.js";
import { CopyButton } from "../ui/buttons.js";
import { ExperimentStep } from "./experiment.js";
import { KernelStep } from "./kernel.js";
import "./learn.css";
import "./figures.css";
import { LifeStep } from "./life.js";
import { MixingStep } from "./mixing.js";
import { RankingStep } from "./ranking.js";
import { RivalsStep } from "./rivals.js";
import { currentLink, showsOwnTree, wholeSetting } from "./settings.js";

type Step = [name: string, section: string, View: ComponentType];

const steps: Step[] = [
  ["The kernel", "2.2", KernelStep],
  ["Other kernels", "2.2", RivalsStep],
  ["Repulsion", "3.1", RankingStep],
  ["Mixing", "3.2", MixingStep],
  ["Eukaryotes", "4", ExperimentStep],
  ["Tree of life", "4", LifeStep],
];

/** Each step's last address, so that coming back finds it as it was left. */
const lastHashes = new Map<number, string>();
const hashOf = (step: number): string => lastHashes.get(step) ?? `#learn?step=${step}`;

const keySteps: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

function useArrowKeys(step: number): void {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const next = step + (keySteps[event.key] ?? 0);
      const isTaken = (event.target as Element).closest("input, select, canvas, .matrix");
      const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
      if (next !== step && steps[next - 1] && !isTaken && !isModified) location.hash = hashOf(next);
    };
    addEventListener("keydown", onKeyDown);
    return (): void => removeEventListener("keydown", onKeyDown);
  }, [step]);
}

function Neighbour({ step, words }: { step: number; words: string }): VNode | null {
  const name = steps[step - 1]?.[0];
  return name ? (
    <a class="button" href={hashOf(step)}>
      {words}: {name}
    </a>
  ) : null;
}

export default function Learn(): VNode {
  const step = wholeSetting("step", 1, 1, steps.length).value;
  const [, section, View] = steps[step - 1] as Step;
  useEffect(() => void lastHashes.set(step, location.hash), [parameters.value]);
  useEffect(() => void scrollTo(0, 0), [step]);
  useArrowKeys(step);
  return (
    <div class="learn">
      <nav aria-label="Steps">
        {steps.map(([name], place) => (
          <a
            key={name}
            href={hashOf(place + 1)}
            aria-current={place + 1 === step ? "step" : undefined}
          >
            <b>{place + 1}</b> <span>{name}</span>
          </a>
        ))}
      </nav>
      <View />
      <footer>
        <p class="hint">
          Section {section} of Wehbe, Wicker, Al-Ayoubi and Moulinier (2021),{" "}
          <cite>Fixed-size determinantal point processes sampling for species phylogeny</cite>.
        </p>
        <CopyButton kind="quiet" icon="link" text={currentLink} disabled={showsOwnTree.value}>
          Copy link
        </CopyButton>
        <Neighbour step={step - 1} words="Back" />
        <Neighbour step={step + 1} words="Next" />
        {step === steps.length && (
          <a class="button" href={viewHashes.value.sample || "#sample"}>
            Next: your own tree
          </a>
        )}
      </footer>
    </div>
  );
}
