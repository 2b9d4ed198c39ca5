import type { VNode } from "preact";
import type { SmallNode } from "#api";
import { formatNumber } from "../ui/format.js";
import type { SmallTree } from "./trees.js";

interface PhylogramProps {
  tree: SmallTree;
  marked?: readonly number[];
  /** Makes each name a button. */
  onToggle?: (tip: number) => void;
  /** Default: the tip's name. */
  labelOf?: (tip: SmallNode) => string;
  showsLengths?: boolean;
}

/** A small tree with its branches to scale, and its names in a column. */
export function Phylogram(props: PhylogramProps): VNode {
  const { tree, marked = [], onToggle, labelOf = ({ name }): string => name } = props;
  const { nodes, tips } = tree;
  const onPaths = new Set(marked.flatMap((tip) => tips[tip]?.ancestors ?? []));
  const isOn = ({ node }: SmallNode): boolean => onPaths.has(node);
  const deepest = Math.max(...tips.map(({ fromRoot }) => fromRoot)) || 1;
  const xOf = ({ fromRoot }: SmallNode): number => (100 * fromRoot) / deepest;
  const yOf = (node: SmallNode): number => (100 * (node.firstTip + node.tips / 2)) / tips.length;
  const parentOf = ({ ancestors }: SmallNode): SmallNode =>
    nodes[ancestors.at(-2) ?? 0] as SmallNode;
  const below = nodes.slice(1);
  const branch = (node: SmallNode): VNode => (
    <path
      key={node.node}
      class={isOn(node) ? "on" : ""}
      d={`M${xOf(parentOf(node))} ${yOf(parentOf(node))}V${yOf(node)}H${xOf(node)}`}
    />
  );
  const length = (node: SmallNode): VNode => (
    <span
      key={node.node}
      class="length"
      style={{ left: `${(xOf(node) + xOf(parentOf(node))) / 2}%`, top: `${yOf(node)}%` }}
    >
      {formatNumber(node.fromRoot - parentOf(node).fromRoot)}
    </span>
  );
  return (
    <div class="phylogram">
      <div>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          {tips.map((tip) => (
            <path key={tip.node} class="leader" d={`M${xOf(tip)} ${yOf(tip)}H100`} />
          ))}
          {below.filter((node) => !isOn(node)).map(branch)}
          {below.filter(isOn).map(branch)}
        </svg>
        {props.showsLengths && below.map(length)}
      </div>
      <div>
        {tips.map((node, tip) => {
          const look = { class: `tip ${isOn(node) ? "on" : ""}`, title: node.fullName };
          return onToggle ? (
            <button
              key={node.node}
              type="button"
              {...look}
              aria-pressed={isOn(node)}
              onClick={(): void => onToggle(tip)}
            >
              {labelOf(node)}
            </button>
          ) : (
            <span key={node.node} {...look}>
              {labelOf(node)}
            </span>
          );
        })}
      </div>
    </div>
  );
}
