// Trees of objects, put into Newick so that the core has one reader to be fast and right in.
import { checkSize, joinBytes } from "./content.js";
import type { SourceTable } from "./metadata.js";

export type Annotation = [column: string, value: string];

export interface NestedClade {
  name?: string;
  length?: number;
  /** Of a tip, from `commentOf`. */
  comments?: string;
  children: NestedClade[];
}

export interface Converted {
  trees: NestedClade[];
  notices?: string[];
  table?: SourceTable;
}

function quoted(text: string, mark: string): string {
  if (!/['"\0\r\n]/.test(text)) return mark + text + mark;
  return mark + text.replace(/[\0\r\n]+/g, " ").replaceAll(mark, mark + mark) + mark;
}

/** The comment that gives a tip these metadata values. */
export function commentOf(annotations: readonly Annotation[]): string {
  // Only values may hold brackets, which would otherwise end the comment.
  const pair = ([column, value]: Annotation): string =>
    `${quoted(
      column.replace(/[[\]]/g, (mark) => (mark === "[" ? "(" : ")")),
      "'",
    )}=${quoted(value, '"')}`;
  return annotations.length > 0 ? `[&${annotations.map(pair).join(",")}]` : "";
}

function describe({ name = "", length, comments = "" }: NestedClade): string {
  return quoted(name, "'") + comments + (length === undefined ? "" : `:${length}`);
}

function* newickParts(root: NestedClade): Generator<string> {
  const top = root.children.length > 0 ? root : { children: [root] };
  const pending: (NestedClade | string)[] = [";", top];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (typeof next === "string") {
      yield next;
    } else if (next.children.length === 0) {
      yield describe(next);
    } else {
      pending.push(`)${describe(next)}`);
      for (const child of next.children.toReversed()) pending.push(child, ",");
      pending[pending.length - 1] = "(";
    }
  }
}

/** Encoded piece by piece, since the whole may be too long for one string. */
export function newickOf(trees: readonly NestedClade[]): Uint8Array {
  const encoder = new TextEncoder();
  const pieces: Uint8Array[] = [];
  let [text, size] = ["", 0];
  for (const tree of trees) {
    for (const part of newickParts(tree)) {
      text += part;
      if (text.length < 2 ** 16) continue;
      size += text.length;
      checkSize(size);
      pieces.push(encoder.encode(text));
      text = "";
    }
  }
  return joinBytes([...pieces, encoder.encode(text)]);
}
