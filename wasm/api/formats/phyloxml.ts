import { SaxesParser } from "saxes";
import { InputError } from "../errors.js";
import { readText } from "./content.js";
import { type Annotation, type Converted, commentOf, type NestedClade } from "./nested.js";
import { inQuotes } from "./wording.js";

interface OpenElement {
  /** From the clade that holds it, as in "taxonomy/code". */
  path: string;
  attributes: Record<string, string>;
  clade?: NestedClade & { annotations: Annotation[] };
}

/** Elements that become metadata. A tip without a name takes the first of them that names it. */
const namingPaths = [
  "taxonomy/scientific_name",
  "taxonomy/code",
  "taxonomy/common_name",
  "sequence/name",
  "sequence/accession",
  "sequence/symbol",
  "taxonomy/id",
];
const otherPaths = ["taxonomy/rank", "distribution/desc", "date/value", "date/desc"];

const columnFor = (path: string): string => path.replace("/", "_");

function nameFromAnnotations(annotations: Annotation[]): string | undefined {
  const values = new Map(annotations);
  return namingPaths.map((path) => values.get(columnFor(path))).find(Boolean);
}

export async function convert(bytes: Uint8Array): Promise<Converted> {
  const parser = new SaxesParser<{ xmlns: false }>();
  const trees: NestedClade[] = [];
  const open: OpenElement[] = [];
  let text = "";
  const refuse = (cause: string): never => {
    throw new InputError(`${cause}, at line ${parser.line} column ${parser.column}.`);
  };
  const lengthOf = (written = ""): number | undefined => {
    if (written.trim() === "") return undefined;
    const length = Number(written);
    return Number.isFinite(length)
      ? length
      : refuse(`The branch length ${inQuotes(written)} is not a number`);
  };

  parser.on("error", ({ message }) =>
    refuse(`The XML is damaged or cut short: ${message.replace(/^\d+:\d+: |\.$/g, "")}`),
  );
  parser.on("opentag", ({ name, attributes }) => {
    const tag = name.slice(name.indexOf(":") + 1);
    const parent = open.at(-1);
    if (!parent && tag !== "phyloxml") {
      throw new InputError(`This XML is ${inQuotes(tag)}, not phyloXML. Save the tree as Newick.`);
    }
    text = "";
    if (tag === "clade") {
      const clade = { length: lengthOf(attributes.branch_length), annotations: [], children: [] };
      (parent?.clade?.children ?? trees).push(clade);
      open.push({ path: "", attributes, clade });
    } else {
      open.push({
        path: parent?.path ? `${parent.path}/${tag}` : tag,
        attributes,
        clade: parent?.clade,
      });
    }
  });
  for (const event of ["text", "cdata"] as const) {
    parser.on(event, (more) => {
      text += more;
    });
  }
  parser.on("closetag", () => {
    const { path, attributes, clade } = open.pop() as OpenElement;
    const value = text.replace(/[ \t\n]+/g, " ").trim();
    text = "";
    if (!clade) return;
    if (path === "") {
      clade.name ||= nameFromAnnotations(clade.annotations);
      if (clade.children.length === 0) clade.comments = commentOf(clade.annotations);
    } else if (path === "name") clade.name = value;
    else if (path === "branch_length") clade.length = lengthOf(value);
    else if (path === "property") clade.annotations.push([attributes.ref ?? path, value]);
    else if (namingPaths.includes(path) || otherPaths.includes(path)) {
      clade.annotations.push([columnFor(path), value]);
    }
  });
  parser.write((await readText(bytes)).trimStart()).close();

  if (trees.length === 0) throw new InputError("The phyloXML file holds no tree.");
  return { trees };
}
