import type { VNode } from "preact";
import { glyphShape } from "./drawing.js";
import type { LegendEntry } from "./look.js";

function Entry({ label, color, glyph = "dot" }: LegendEntry): VNode {
  if (!color) return <strong>{label}</strong>;
  const { path, fill = "none", stroke, width } = glyphShape(glyph, [[6, 6]], 4.5, color);
  return (
    <span>
      <svg viewBox="0 0 12 12" aria-hidden="true">
        <path d={path} style={{ fill, stroke, strokeWidth: width }} />
      </svg>
      {label}
    </span>
  );
}

/** The key under a picture, with a paragraph for each heading. A long one scrolls. */
export function Legend({ entries }: { entries: LegendEntry[] }): VNode {
  const groups: LegendEntry[][] = [[]];
  for (const entry of entries) {
    if (entry.color) groups.at(-1)?.push(entry);
    else groups.push([entry]);
  }
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which takes the keyboard too
    <section class="picture-legend" aria-label="Legend" tabIndex={0}>
      {groups.map((group, place) => (
        <p key={place}>{group.map(Entry)}</p>
      ))}
    </section>
  );
}
