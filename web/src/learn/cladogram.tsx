import type { VNode } from "preact";
import type { SmallNode } from "#api";
import type { SmallTree } from "./trees.js";

interface CladogramProps {
  tree: SmallTree;
  marked: readonly number[];
  /** Makes each tip a button. */
  onToggle?: (tip: number) => void;
}

/** Unlike the tree picture, it shows every ancestor, and its tips are reached by keyboard. */
export function Cladogram({ tree, marked, onToggle }: CladogramProps): VNode {
  const { nodes, tips, summary } = tree;
  const onPaths = new Set(marked.flatMap((tip) => tips[tip]?.ancestors ?? []));
  const xOf = ({ ancestors }: SmallNode): number => (100 * (ancestors.length - 1)) / summary.height;
  const yOf = (node: SmallNode): number => (100 * (node.firstTip + node.tips / 2)) / tips.length;
  const classOf = ({ node }: SmallNode): string => (onPaths.has(node) ? "on" : "");
  const placeOf = (node: SmallNode): Record<string, string> => ({
    left: `${xOf(node)}%`,
    top: `${yOf(node)}%`,
  });
  const branch = (node: SmallNode): VNode | undefined => {
    const parent = nodes[node.ancestors.at(-2) ?? -1];
    const path = parent && `M${xOf(parent)} ${yOf(parent)}V${yOf(node)}H${xOf(node)}`;
    return parent && <path key={node.node} class={classOf(node)} d={path} />;
  };
  const longestName = Math.max(...tips.map(({ name }) => name.length));
  const isCrowded = tips.length > 12 || summary.height > 6;
  return (
    <section
      class={`cladogram wide${isCrowded ? " crowded" : ""}${summary.height > 8 ? " deep" : ""}`}
      style={{ "--rows": tips.length, "--levels": summary.height, "--letters": longestName }}
      aria-label="The tree"
      tabIndex={onToggle ? undefined : 0}
    >
      <div>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          {nodes.filter((node) => !classOf(node)).map(branch)}
          {nodes.filter(classOf).map(branch)}
        </svg>
        {nodes
          .filter((node) => !tips.includes(node))
          .map((node) => (
            <span key={node.node} class={`clade ${classOf(node)}`} style={placeOf(node)}>
              {node.name}
            </span>
          ))}
        {tips.map((node, tip) => {
          const look = {
            class: `tip ${classOf(node)}`,
            style: placeOf(node),
            title: node.fullName,
          };
          return onToggle ? (
            <button
              key={node.node}
              type="button"
              {...look}
              aria-pressed={onPaths.has(node.node)}
              onClick={(): void => onToggle(tip)}
            >
              {node.name}
            </button>
          ) : (
            <span key={node.node} {...look}>
              {node.name}
            </span>
          );
        })}
      </div>
    </section>
  );
}
