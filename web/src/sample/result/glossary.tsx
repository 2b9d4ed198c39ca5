import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../../ui/dialog.js";

const terms = {
  "Spread-out draw":
    "The default. It cuts the tree into k pieces at random, most likely at its natural divisions, and takes one tip from each. Every tip has a known chance, and each draw is a new set.",
  "k-DPP":
    "A way to draw k tips at random that favours sets of unlike tips (a determinantal point process). The spread-out draw is one. The paper’s own spreads its picks much less.",
  Kernel:
    "The measure of how alike two tips are, in the paper’s k-DPP. “Unrooted” uses the branch lengths; “ancestors” counts the nodes above both tips.",
  Seed: "The number that fixes a random draw. The same tree, settings and seed give the same tips.",
  Diversity:
    "Phylogenetic diversity (PD): the total length of the branches that join the picks. If rooted, it includes their path to the root. More is better.",
  "Distance to a pick":
    "How far a tip is from its nearest pick, on average. With weights, each tip counts by its weight. Less is better.",
  "Evenly dated":
    "A tree without branch lengths is given some: every tip lies 1 from the root, and the forks are spread evenly on the way. These are not real dates.",
  "The gauges":
    "The orange dot is your set, and right is better. Nine in ten uniform draws fall in the grey band. The blue line is the best that k tips can do; the link under it picks that set.",
};

export function Glossary(): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="bare explain" onClick={(): void => setOpen(true)}>
        What does this mean?
      </button>
      {isOpen && (
        <Dialog title="Reading the result" class="glossary" onClose={(): void => setOpen(false)}>
          <dl>
            {Object.entries(terms).map(([term, meaning]) => (
              <div key={term}>
                <dt>{term}</dt>
                <dd>{meaning}</dd>
              </div>
            ))}
          </dl>
          <a href="#learn">See the method at work, step by step</a>
        </Dialog>
      )}
    </>
  );
}
