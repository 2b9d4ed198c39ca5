// The lesson's steps, in order. The paper's keep the numbers that links to them hold.
import type { Tree } from "#api";

export type Limits = Pick<Tree, "tips"> & Partial<Pick<Tree, "nodes">>;

export interface Step {
  /** As in #learn?step=3. */
  id: string;
  /** The number or letter on its tab. */
  mark: string;
  name: string;
  /** Of the paper, if the step is about it. */
  section?: string;
  /** The largest tree of the user's that it takes. Without them, it takes none. */
  limits?: Limits;
}

/** The API's `smallTreeLimits`, which the page cannot import without the engine. */
const small = { tips: 32, nodes: 96 };

const ofPaper = (number: number, name: string, section: string, limits: Limits): Step => ({
  id: String(number),
  mark: String(number),
  ...{ name, section, limits },
});

export const parts: [title: string, steps: Step[]][] = [
  [
    "The question",
    [
      { id: "pick", mark: "A", name: "By hand", limits: small },
      { id: "bias", mark: "B", name: "By chance" },
    ],
  ],
  [
    "The paper",
    [
      ofPaper(1, "The kernel", "2.2", small),
      ofPaper(2, "Other kernels", "2.2", small),
      ofPaper(3, "Repulsion", "3.1", small),
      ofPaper(4, "Mixing", "3.2", small),
      ofPaper(5, "Eukaryotes", "4", { tips: 100_000 }),
      ofPaper(6, "Tree of life", "4", { tips: Number.POSITIVE_INFINITY }),
    ],
  ],
  [
    "In practice",
    [
      { id: "spread", mark: "C", name: "Spread" },
      { id: "choose", mark: "D", name: "Which method", limits: { tips: 20_000 } },
    ],
  ],
];

export const steps = parts.flatMap(([, own]) => own);

export const worksheet: Step = { id: "worksheet", mark: "", name: "Worksheet" };

export const hashOf = ({ id }: Step): string => `#learn?step=${id}`;

/** The step that an address asks for, or the nearest that makes sense. */
export function stepOf({ step, ...settings }: Record<string, string | undefined>): Step {
  const named = [...steps, worksheet].find(({ id }) => id === step);
  if (named) return named;
  // Links to the paper's first step need not name it.
  if (step === undefined && Object.keys(settings).length === 0) return steps[0] as Step;
  return steps.find(({ id }) => id === (Number(step) > 6 ? "6" : "1")) as Step;
}
