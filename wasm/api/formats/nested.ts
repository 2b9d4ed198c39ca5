// Other formats are put into Newick, so that the core has one reader to be fast and right in.
import { checkSize, joinBytes } from "./pieces.js";

export type Annotation = [column: string, value: string];

export interface NestedClade {
  name?: string;
  length?: number;
  /** From `commentOf`. */
  comments?: string;
  children: NestedClade[];
}

/** What a reader knows about its file, beside the trees. */
export interface AboutFile {
  notices?: string[];
  /** What release 0.1.0 misread in this file, as in "its branch lengths". */
  onceMisread?: string;
  /** How many subtrees were joined into the one tree. */
  joinedSubtrees?: number;
}

export type Converted = AboutFile & ({ trees: NestedClade[] } | { newick: Uint8Array });

function quoted(text: string, mark: string): string {
  if (!/['"\0\r\n]/.test(text)) return mark + text + mark;
  return mark + text.replace(/[\0\r\n]+/g, " ").replaceAll(mark, mark + mark) + mark;
}

/** Only values may hold brackets, which would otherwise end the comment. */
function keyOf(column: string): string {
  if (/^\w+$/.test(column)) return column;
  return quoted(column.replaceAll("[", "(").replaceAll("]", ")"), "'");
}

/** The comment that gives a tip these metadata values, or a clade its `name` or `num_date`. */
export function commentOf(annotations: readonly Annotation[]): string {
  let fields = "";
  for (const [column, value] of annotations) {
    fields += `${fields && ","}${keyOf(column)}=${quoted(value, '"')}`;
  }
  return fields && `[&${fields}]`;
}

/** Takes nodes in the order of a depth-first walk: open one, add its children, close it. */
export class NewickWriter {
  /** Encoded piece by piece, since the whole may be too long for one string. */
  private readonly pieces: Uint8Array[] = [];
  private size = 0;
  private text = "";
  private depth = 0;
  private justOpened = false;

  open(): void {
    if (this.depth > 0) this.text += this.justOpened ? "(" : ",";
    this.depth += 1;
    this.justOpened = true;
  }

  /** Whether the open node has no children so far. */
  get atTip(): boolean {
    return this.justOpened;
  }

  close(name = "", comments = "", length?: number | string): void {
    const node =
      (name && quoted(name, "'")) + comments + (length === undefined ? "" : `:${length}`);
    this.depth -= 1;
    if (this.depth > 0) this.text += this.justOpened ? node : `)${node}`;
    else this.text += this.justOpened ? `(${node});` : `)${node};`;
    this.justOpened = false;
    if (this.text.length > 2 ** 14) this.encode();
  }

  finish(): Uint8Array {
    this.encode();
    return joinBytes(this.pieces);
  }

  private encode(): void {
    const piece = new TextEncoder().encode(this.text);
    this.size += piece.length;
    checkSize(this.size);
    this.pieces.push(piece);
    this.text = "";
  }
}

export function newickOf(trees: readonly NestedClade[]): Uint8Array {
  const writer = new NewickWriter();
  const path = [{ clade: { children: [...trees] } as NestedClade, done: 0 }];
  for (let step = path.at(-1); step; step = path.at(-1)) {
    const child = step.clade.children[step.done++];
    if (child) {
      writer.open();
      path.push({ clade: child, done: 0 });
      continue;
    }
    path.pop();
    if (path.length > 0) writer.close(step.clade.name, step.clade.comments, step.clade.length);
  }
  return writer.finish();
}
