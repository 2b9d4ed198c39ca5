import type { VNode } from "preact";
import type { SmallNode, WorkedSet } from "#api";
import { useAnswer } from "../engine/use-answer.js";
import { formatCount, formatPercent } from "../ui/format.js";
import { Cladogram } from "./cladogram.js";
import { Matrix } from "./matrix.js";
import { Answered, Card, formatLarge, Lead, Readouts } from "./parts.js";
import { tipsSetting } from "./settings.js";
import { chooseTree, engine, type SmallTree, WithSmallTree } from "./trees.js";

/** A, C, D and G, counted from 1. */
const papersTips = "1-3-4-7";

/** Beyond this many, the columns of zeros are left out. */
const mostColumns = 16;

function Working({ tree, set }: { tree: SmallTree; set: WorkedSet }): VNode {
  const members = set.tips.map((tip) => tree.tips[tip] as SmallNode);
  if (members.length === 0) return <p class="card waiting muted">Pick a tip to start.</p>;
  const names = members.map(({ name }) => name);
  const everyNode = [...tree.clades, ...tree.tips];
  const isUsed = ({ node }: SmallNode): boolean =>
    members.some(({ ancestors }) => ancestors.includes(node));
  const columns = everyNode.length > mostColumns ? everyNode.filter(isUsed) : everyNode;
  return (
    <>
      <Card title="Each tip’s ancestors, itself included">
        <Matrix
          label="Ancestor matrix"
          rows={names}
          columns={columns.map(({ name }) => name)}
          values={members.map(({ ancestors }) =>
            columns.map(({ node }) => Number(ancestors.includes(node))),
          )}
        />
      </Card>
      <Card
        title={
          <>
            Ancestors in common, L<sub>X</sub>
          </>
        }
      >
        <div class="beside">
          <Matrix label="Kernel matrix" rows={names} columns={names} values={set.shared} />
          <Readouts
            items={[
              ["Determinant", formatLarge(set.determinant)],
              [`Chance among sets of ${formatCount(names.length)}`, formatPercent(set.probability)],
              ["If all were equally likely", formatPercent(1 / set.sets)],
            ]}
          />
        </div>
      </Card>
    </>
  );
}

function Figure({ tree }: { tree: SmallTree }): VNode {
  const [tips, toggle] = tipsSetting(tree.tips.length, papersTips);
  const answer = useAnswer(() => engine.call("workedSet", tree.tree, tips), [tips.join()]);
  return (
    <div class="tree-and-findings">
      <Card title="Click tips to pick them">
        <Cladogram tree={tree} marked={tips} onToggle={toggle} />
      </Card>
      <Answered answer={answer}>{(set): VNode => <Working tree={tree} set={set} />}</Answered>
    </div>
  );
}

export function KernelStep(): VNode {
  const choice = chooseTree(["paper", "binary"]);
  return (
    <>
      <Lead heading="Relatives share ancestors" controls={choice.field}>
        A kernel says how alike two tips are: here, how many ancestors they share. A determinantal
        point process (k-DPP) draws k tips with a chance in proportion to their kernel’s
        determinant. That is one number for the whole table, and close relatives make it small.
      </Lead>
      <WithSmallTree choice={choice}>{(tree): VNode => <Figure tree={tree} />}</WithSmallTree>
    </>
  );
}
