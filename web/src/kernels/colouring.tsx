// Colouring the tips by a column of their table.
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import type { Metadata } from "#api";
import type { Kept } from "../engine/client.js";
import type { Shading } from "../picture/look.js";
import {
  colouringsOf,
  mostCategories,
  mostRanges,
  type Colouring as Painted,
} from "../sample/result/shading.js";
import { SelectField } from "../ui/fields.js";
import { setting } from "./frame.js";
import type { Group } from "./scatter.js";
import { engine, jobSetting } from "./work.js";

export const colourColumn = jobSetting("place.colour", "");
const offered = signal<string[]>([]);

export interface Colouring {
  shading: Shading;
  groups: Group[];
}

/** Undefined unless the user has chosen a column that the table has. */
export async function colouringOf(table: Kept<Metadata>): Promise<Colouring | undefined> {
  offered.value = (await engine.call("summarizeColumns", table)).map(({ name }) => name);
  const column = colourColumn.peek();
  if (!offered.peek().includes(column)) return undefined;
  const found = await engine.call("columnClasses", table, column, mostCategories, mostRanges);
  const [{ shading }] = colouringsOf([found]) as [Painted];
  const { classes, colors } = shading;
  const isPlain = (code = 0): boolean => code >= colors.length;
  const plain = found.otherLabel ? "another value, or none" : "no value";
  return {
    shading,
    groups: [
      {
        label: classes.some(isPlain) ? plain : undefined,
        has: (tip) => isPlain(classes[tip]),
        color: "var(--branch)",
        radius: 2,
      },
      ...colors.map((color, code) => ({
        label: found.labels[code],
        has: (tip: number) => classes[tip] === code,
        color,
      })),
    ],
  };
}

export function ColourField(): VNode {
  return (
    <SelectField
      label="Colour the tips by"
      value={offered.value.includes(colourColumn.value) ? colourColumn.value : ""}
      onChange={setting(colourColumn)}
      choices={[["", "Nothing"], ...offered.value.map((name) => [name, name] as const)]}
    />
  );
}
