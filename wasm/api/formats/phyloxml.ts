/// <reference path="./libraries.d.ts" />
import { type Attributes, Parser, type Place } from "saxen";
import { InputError } from "../errors.js";
import { readText } from "./content.js";
import { type Annotation, type Converted, commentOf, NewickWriter } from "./nested.js";
import { counted, inQuotes } from "./wording.js";

/** Elements that become metadata. A clade without a name takes the first of them that names it. */
const namingColumns = [
  "taxonomy_scientific_name",
  "taxonomy_code",
  "taxonomy_common_name",
  "sequence_name",
  "sequence_accession",
  "sequence_symbol",
  "taxonomy_id",
];
const columns = [...namingColumns, "taxonomy_rank", "distribution_desc", "date_value", "date_desc"];

function nameFromAnnotations(annotations: Annotation[]): string | undefined {
  if (annotations.length === 0) return undefined;
  const values = new Map(annotations);
  return namingColumns.map((column) => values.get(column)).find(Boolean);
}

function refuse(cause: string, code: string, at: Place): never {
  const [line, column] = [at().line + 1, at().column + 1];
  throw new InputError(`${cause}, at line ${line} column ${column}.`, code, { line, column });
}

type AttributeOf = (name: string) => string | undefined;

interface Visitor {
  /** `attribute` works only during the call. */
  open(tag: string, attribute: AttributeOf, at: Place): void;
  /** `text` is what came since the last tag, with its spaces evened out. */
  close(tag: string, text: string, at: Place): void;
}

/** With saxen, which is several times as fast here as the parsers that check all of XML's rules. */
function walk(xml: string, visitor: Visitor): void {
  const withoutPrefix = (tag: string): string => tag.slice(tag.indexOf(":") + 1);
  const damaged = ({ message }: Error, at: Place): never =>
    refuse(`The XML is damaged or cut short: ${message}`, "bad-xml", at);
  let text = "";
  let attributes: Attributes;
  let decoded: (text: string) => string;
  const attribute: AttributeOf = (name) => {
    const value = attributes()[name];
    return value && decoded(value);
  };
  const parser = new Parser();
  parser.on("error", damaged);
  parser.on("warn", damaged);
  parser.on("openTag", (tag, attributesOfTag, decode, _isEmpty, at) => {
    text = "";
    attributes = attributesOfTag;
    decoded = decode;
    visitor.open(withoutPrefix(tag), attribute, at);
  });
  parser.on("text", (more, decode) => {
    text += decode(more);
  });
  parser.on("cdata", (more) => {
    text += more;
  });
  parser.on("closeTag", (tag, _decode, _isEmpty, at) => {
    const even = text && (/\s/.test(text) ? text.replace(/[ \t\n]+/g, " ").trim() : text);
    visitor.close(withoutPrefix(tag), even, at);
    text = "";
  });
  parser.parse(xml);
}

/** The properties that name their element by `id_ref`. They may come long after it. */
function propertiesById(xml: string): Map<string, Annotation[]> {
  const properties = new Map<string, Annotation[]>();
  if (!xml.includes("id_ref")) return properties;
  let [id, column]: (string | undefined)[] = [];
  walk(xml, {
    open(tag, attribute): void {
      if (tag === "property") [id, column] = [attribute("id_ref"), attribute("ref")];
    },
    close(tag, text): void {
      if (tag !== "property" || !id) return;
      properties.set(id, [...(properties.get(id) ?? []), [column ?? tag, text]]);
    },
  });
  return properties;
}

function lengthOf(text: string | undefined, at: Place): string | undefined {
  if (!text || text === "NaN") return undefined;
  if (/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text)) return text;
  return refuse(`The branch length ${inQuotes(text)} is not a number`, "bad-length", at);
}

interface Clade {
  /** How many elements lie around it. */
  depth: number;
  name?: string;
  length?: string;
  annotations: Annotation[];
}

class CladeReader implements Visitor {
  readonly writer = new NewickWriter();
  readonly idsFound = new Set<string>();
  trees = 0;
  private readonly tags: string[] = [];
  private readonly clades: Clade[] = [];
  /** Of the open property, unless it belongs to another element. */
  private propertyColumn: string | undefined;

  constructor(private readonly properties: Map<string, Annotation[]>) {}

  open(tag: string, attribute: AttributeOf, at: Place): void {
    const depth = this.tags.push(tag) - 1;
    if (depth === 0 && tag !== "phyloxml") {
      const message = `This XML is ${inQuotes(tag)}, not phyloXML. Save the tree as Newick.`;
      throw new InputError(message, "not-a-tree");
    }
    if (tag === "clade") {
      const length = lengthOf(attribute("branch_length")?.trim(), at);
      if (this.clades.push({ depth, name: undefined, length, annotations: [] }) === 1) {
        this.trees += 1;
      }
      this.writer.open();
    } else if (tag === "property") {
      this.propertyColumn = attribute("id_ref") ? undefined : (attribute("ref") ?? tag);
    }
    const id = this.properties.size > 0 && this.clades.length > 0 && attribute("id_source");
    if (id && this.properties.has(id)) {
      this.idsFound.add(id);
      this.clades.at(-1)?.annotations.push(...(this.properties.get(id) ?? []));
    }
  }

  close(tag: string, text: string, at: Place): void {
    this.tags.pop();
    const clade = this.clades[this.clades.length - 1];
    if (!clade) return;
    const level = this.tags.length - clade.depth;
    if (level === 0) {
      this.clades.pop();
      const { name, annotations, length } = clade;
      const comments = this.writer.atTip ? commentOf(annotations) : "";
      this.writer.close(name || nameFromAnnotations(annotations), comments, length);
    } else if (level === 2) {
      const column = `${this.tags.at(-1)}_${tag}`;
      if (columns.includes(column)) clade.annotations.push([column, text]);
    } else if (level === 1) {
      if (tag === "name") clade.name = text;
      else if (tag === "branch_length") clade.length = lengthOf(text, at);
      else if (tag === "property" && this.propertyColumn !== undefined) {
        clade.annotations.push([this.propertyColumn, text]);
      }
    }
  }
}

export async function convert(bytes: Uint8Array): Promise<Converted> {
  const xml = await readText(bytes);
  const properties = propertiesById(xml);
  const reader = new CladeReader(properties);
  walk(xml, reader);
  if (reader.trees === 0) throw new InputError("The phyloXML file holds no tree.", "no-tree");

  const strays = [...properties.keys()].filter((id) => !reader.idsFound.has(id));
  const notice =
    `${counted(strays.length, "id_ref matches", "id_refs match")} no clade, such as ` +
    `${inQuotes(strays[0] ?? "")}. Such properties are left out.`;
  return {
    newick: reader.writer.finish(),
    notices: strays.length > 0 ? [notice] : [],
    onceMisread: properties.size > 0 ? "its tips' properties" : undefined,
  };
}
