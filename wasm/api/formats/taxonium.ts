// Taxonium's JSON Lines: a header, and then a line for each node.
import { InputError } from "../errors.js";
import { type Fields, isObject, textOf } from "./auspice.js";
import { parseJson } from "./content.js";
import { type Annotation, type Converted, commentOf, type NestedClade } from "./nested.js";

export function isTaxonium(text: string): boolean {
  const second = text.indexOf("\n{", text.indexOf("{")) + 1;
  const end = text.indexOf("\n", second);
  const line = second > 0 ? text.slice(second, end < 0 ? undefined : end) : "";
  return line.includes('"node_id"') && line.includes('"parent_id"');
}

interface Node extends NestedClade {
  line: number;
  parentId: unknown;
  place: number;
}

function refuse(line: number, fault: string): never {
  throw new InputError(`Line ${line} of the Taxonium file ${fault}.`, "bad-taxonium", { line });
}

function annotationsOf(node: Fields): Annotation[] {
  const metadata = Object.entries(node)
    .filter(([key]) => key.startsWith("meta_"))
    .map(([key, value]) => [key.slice("meta_".length), value] as const);
  return [...metadata, ...Object.entries(isObject(node.clades) ? node.clades : {})]
    .filter(([, value]) => value !== "" && typeof value !== "object")
    .map(([column, value]) => [column, String(value)]);
}

function nodesOf(lines: string[], headerAt: number): Map<unknown, Node> {
  const nodes = new Map<unknown, Node>();
  for (const [at, text] of lines.entries()) {
    const line = at + 1;
    if (at === headerAt || text.trim() === "") continue;
    const node = parseJson(text, "The Taxonium file is damaged or cut short", line);
    if (!isObject(node) || typeof node.x_dist !== "number") refuse(line, 'has no "x_dist"');
    if (nodes.has(node.node_id)) refuse(line, 'repeats a "node_id"');
    nodes.set(node.node_id, {
      line,
      parentId: node.parent_id,
      place: node.x_dist,
      name: textOf(node.name),
      comments: commentOf(annotationsOf(node)),
      children: [],
    });
  }
  return nodes;
}

export function convertTaxonium(text: string): Converted {
  const lines = text.split("\n");
  const headerAt = lines.findIndex((line) => line.trim() !== "");
  const header = parseJson(lines[headerAt] as string, "The Taxonium file is damaged", headerAt + 1);
  const nodes = nodesOf(lines, headerAt);
  if (isObject(header) && Number(textOf(header.total_nodes)) > nodes.size) {
    refuse(
      headerAt + 1,
      `promises ${header.total_nodes} nodes, but the file ends after ${nodes.size}`,
    );
  }
  const reached: Node[] = [];
  for (const node of nodes.values()) {
    const parent = nodes.get(node.parentId) ?? refuse(node.line, "names a parent that is missing");
    if (parent === node) {
      if (reached.push(node) > 1) refuse(node.line, "is a second root");
      continue;
    }
    node.length = node.place - parent.place;
    parent.children.push(node);
    // Metadata belongs to tips. On a clade, a column called "name" would rename it.
    parent.comments = "";
  }
  for (const { children } of reached) for (const child of children) reached.push(child as Node);
  if (reached.length < nodes.size) {
    const inTree = new Set(reached);
    const stray = [...nodes.values()].find((node) => !inTree.has(node)) as Node;
    refuse(stray.line, "is not joined to a root");
  }
  const notice = 'Lengths are differences in "x_dist", which Taxonium scales to fit its picture.';
  return { trees: reached.slice(0, 1), notices: [notice] };
}
