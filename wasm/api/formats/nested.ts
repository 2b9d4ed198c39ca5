// Trees of objects, put into Newick so that the core has one reader to be fast and right in.
export interface NestedClade {
  name?: string;
  length?: number;
  /** Of a tip. They become metadata columns. */
  annotations?: [column: string, value: string][];
  children: NestedClade[];
}

export interface Converted {
  newick: string;
  notices?: string[];
}

function quoted(text: string, mark: string): string {
  return mark + text.replace(/[\0\r\n]+/g, " ").replaceAll(mark, mark + mark) + mark;
}

function describe({ name = "", length, annotations = [], children }: NestedClade): string {
  // Only values may hold brackets, which would otherwise end the comment.
  const pair = ([column, value]: [string, string]): string =>
    `${quoted(column.replace(/\[/g, "(").replace(/]/g, ")"), "'")}=${quoted(value, '"')}`;
  const annotated = children.length === 0 && annotations.length > 0;
  const comment = annotated ? `[&${annotations.map(pair).join(",")}]` : "";
  return quoted(name, "'") + comment + (length === undefined ? "" : `:${length}`);
}

export function newickOf(root: NestedClade): string {
  const parts: string[] = [];
  const pending: (NestedClade | string)[] = [
    root.children.length > 0 ? root : { children: [root] },
  ];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (typeof next === "string") {
      parts.push(next);
    } else if (next.children.length === 0) {
      parts.push(describe(next));
    } else {
      pending.push(`)${describe(next)}`);
      for (const child of next.children.toReversed()) pending.push(child, ",");
      pending[pending.length - 1] = "(";
    }
  }
  return `${parts.join("")};\n`;
}
