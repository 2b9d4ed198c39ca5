// Nextstrain's Auspice JSON, version 2.
import { InputError } from "../errors.js";
import { readJson } from "./content.js";
import { type Annotation, type Converted, commentOf, type NestedClade } from "./nested.js";
import { inQuotes } from "./wording.js";

type Fields = Record<string, unknown>;

const isObject = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const attributesOf = (node: Fields): Fields => (isObject(node.node_attrs) ? node.node_attrs : {});

/** Most attributes wrap their value, to give it a confidence too. */
const unwrapped = (value: unknown): unknown => (isObject(value) ? value.value : value);

function annotationsOf(node: Fields): Annotation[] {
  return Object.entries(attributesOf(node)).flatMap(([column, attribute]): Annotation[] => {
    const value = unwrapped(attribute);
    return value === undefined || typeof value === "object" ? [] : [[column, String(value)]];
  });
}

/** Nodes give their distance from the root, in the attribute `scale`. */
function cladeOf(root: unknown, scale: string): NestedClade {
  const top: NestedClade = { children: [] };
  const pending = [{ node: root, parent: top, parentPlace: Number.NaN }];
  for (const { node, parent, parentPlace } of pending) {
    const children = isObject(node) ? (node.children ?? []) : undefined;
    if (!isObject(node) || !Array.isArray(children)) {
      const where = parent.name ? `below ${inQuotes(parent.name)}` : "in the tree";
      throw new InputError(`The Auspice file has something other than a node ${where}.`);
    }
    const written = unwrapped(attributesOf(node)[scale]);
    const place = typeof written === "number" ? written : Number.NaN;
    const clade: NestedClade = {
      name: String(node.name ?? ""),
      length: Number.isFinite(place - parentPlace) ? place - parentPlace : undefined,
      comments: children.length === 0 ? commentOf(annotationsOf(node)) : "",
      children: [],
    };
    parent.children.push(clade);
    for (const child of children) pending.push({ node: child, parent: clade, parentPlace: place });
  }
  return top.children[0] as NestedClade;
}

export async function convert(bytes: Uint8Array): Promise<Converted> {
  const file = (await readJson(bytes, "The JSON is damaged or cut short")) as Fields;
  const roots = [file.tree].flat().filter(isObject);
  if (!roots.some((root) => "name" in root || "children" in root)) {
    throw new InputError(
      'This JSON is not an Auspice tree of version 2: it has no "tree" of nodes.',
    );
  }
  const has = (scale: string): boolean =>
    roots
      .flatMap((root) => [root, root.children].flat())
      .some((node) => isObject(node) && scale in attributesOf(node));
  const byDate = !has("div") && has("num_date");
  return {
    trees: roots.map((root) => cladeOf(root, byDate ? "num_date" : "div")),
    notices: byDate ? ["The file has dates but no divergence, so lengths are in years."] : [],
  };
}
