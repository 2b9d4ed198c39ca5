import type { MapLayer } from "phylodpp";
import type { Shading } from "./look.js";

/** The colour of each node of a layer, where it has one. */
export function shadesOf(layer: MapLayer, shading: Shading): (string | undefined)[] {
  const below = Array.from(layer.tips, () => ({ sum: 0, count: 0, least: 255, most: 0 }));
  const shades: (string | undefined)[] = [];
  for (const [entry, own] of [...below.entries()].reverse()) {
    const value = shading.classes[layer.tips[entry] as number];
    if (value !== undefined && value < shading.colors.length) {
      Object.assign(own, { sum: value, count: 1, least: value, most: value });
    }
    const isColoured = shading.ordered || own.least === own.most;
    shades.push(isColoured ? shading.colors[Math.round(own.sum / own.count)] : undefined);
    const parent = below[layer.parents[entry] as number];
    if (!parent) continue;
    parent.sum += own.sum;
    parent.count += own.count;
    parent.least = Math.min(parent.least, own.least);
    parent.most = Math.max(parent.most, own.most);
  }
  return shades.reverse();
}
