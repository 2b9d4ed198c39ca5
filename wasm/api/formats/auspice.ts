// Nextstrain's Auspice JSON, version 2.
import { InputError } from "../errors.js";
import { type Annotation, type Converted, commentOf, NewickWriter } from "./nested.js";
import { counted, inQuotes } from "./wording.js";

export type Fields = Record<string, unknown>;

export const isObject = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Empty for a missing value, a list or an object. */
export const textOf = (value: unknown): string =>
  typeof value === "object" ? "" : `${value ?? ""}`;

const none: Fields = {};
const fieldsOf = (value: unknown): Fields => (isObject(value) ? value : none);

/** Most attributes wrap their value, to give it a confidence too. */
const unwrapped = (value: unknown): unknown => (isObject(value) ? value.value : value);

/** The attribute that gives each node's distance from the root. */
type Scale = "div" | "num_date";

const writtenPlace = (node: unknown, scale: Scale): unknown =>
  unwrapped(fieldsOf(fieldsOf(node).node_attrs)[scale]);

function placeOf(node: unknown, scale: Scale): number | undefined {
  const written = writtenPlace(node, scale);
  const place = typeof written === "string" && written.trim() ? Number(written) : written;
  return Number.isFinite(place) ? (place as number) : undefined;
}

function tipAnnotations(node: Fields): Annotation[] {
  const annotations: Annotation[] = [];
  const attributes = fieldsOf(node.node_attrs);
  for (const column in attributes) {
    const value = unwrapped(attributes[column]);
    if (value !== undefined && typeof value !== "object") annotations.push([column, String(value)]);
  }
  return annotations;
}

/** Other labels of a branch list its mutations. Either part of "3C.2a; K" finds the clade. */
function cladeAnnotations(node: Fields): Annotation[] {
  const annotations: Annotation[] = [];
  const labels = fieldsOf(fieldsOf(node.branch_attrs).labels);
  const names = new Set<string>();
  for (const kind in labels) if (/clade|lineage/i.test(kind)) names.add(textOf(labels[kind]));
  if (names.size > 0) annotations.push(["name", [...names].join("; ")]);
  const date = placeOf(node, "num_date");
  if (date !== undefined) annotations.push(["num_date", String(date)]);
  return annotations;
}

interface Step {
  node: Fields;
  children: unknown[];
  done: number;
  own: number | undefined;
  /** Its own place, or that of the nearest ancestor that has one. */
  place: number;
}

function stepTo(node: unknown, parent: Step | undefined, scale: Scale, start: number): Step {
  const children = isObject(node) ? (node.children ?? []) : undefined;
  if (!isObject(node) || !Array.isArray(children)) {
    const where = parent?.node.name ? `below ${inQuotes(textOf(parent.node.name))}` : "in the tree";
    const message = `The Auspice file has something other than a node ${where}.`;
    throw new InputError(message, "bad-auspice");
  }
  const own = placeOf(node, scale);
  return { node, children, done: 0, own, place: own ?? parent?.place ?? start };
}

/** A root without a place of its own lies at `start`. Says whether 0.1.0 lost any length. */
function writeTree(writer: NewickWriter, root: Fields, scale: Scale, start: number): boolean {
  let onceMisread = false;
  const path = [stepTo(root, undefined, scale, start)];
  writer.open();
  while (path.length > 0) {
    const step = path[path.length - 1] as Step;
    if (step.done < step.children.length) {
      path.push(stepTo(step.children[step.done++], step, scale, start));
      writer.open();
      continue;
    }
    path.pop();
    const { node, own } = step;
    const parent = path[path.length - 1];
    const length = parent && own !== undefined ? own - parent.place : undefined;
    const isText = typeof writtenPlace(node, scale) === "string";
    onceMisread ||= isText || (length !== undefined && parent?.own === undefined);
    const annotations = writer.atTip ? tipAnnotations(node) : cladeAnnotations(node);
    writer.close(textOf(node.name), commentOf(annotations), length);
  }
  return onceMisread;
}

export function convertAuspice(file: Fields, separately: boolean): Converted {
  const roots = [file.tree].flat().filter(isObject);
  if (!roots.some((root) => "name" in root || "children" in root)) {
    const message = 'This JSON is not an Auspice tree of version 2: it has no "tree" of nodes.';
    throw new InputError(message, "not-a-tree");
  }
  const topNodes = roots.flatMap((root) => [root, root.children].flat());
  const earliest = (nodes: unknown[], scale: Scale): number =>
    nodes.reduce<number>((least, node) => Math.min(least, placeOf(node, scale) ?? least), Infinity);
  const byDate =
    earliest(topNodes, "div") === Infinity && earliest(topNodes, "num_date") < Infinity;
  const scale = byDate ? "num_date" : "div";
  const notices = byDate ? ["The file has dates but no divergence, so lengths are in years."] : [];

  const joins = roots.length > 1 && !separately;
  if (joins) {
    notices.push(
      `The file holds ${counted(roots.length, "subtree")}, which are joined at one root. ` +
        "It does not say how they are related, so distances between them are a guess.",
    );
  }
  // Auspice puts the root that joins subtrees level with the earliest of them.
  const joining = { children: roots, node_attrs: { [scale]: earliest(roots, scale) } };
  const start = byDate ? earliest(topNodes, scale) : 0;
  const writer = new NewickWriter();
  const misread = (joins ? [joining] : roots).map((root) => writeTree(writer, root, scale, start));
  return {
    newick: writer.finish(),
    notices,
    joinedSubtrees: joins ? roots.length : undefined,
    onceMisread: misread.includes(true) ? "its branch lengths" : undefined,
  };
}
