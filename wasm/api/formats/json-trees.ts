// The formats that are JSON: Auspice, jplace and Taxonium.
import { convertAuspice, isObject } from "./auspice.js";
import { parseJson, readText } from "./content.js";
import type { Converted } from "./nested.js";
import { convertTaxonium, isTaxonium } from "./taxonium.js";

/** The reference tree of a placement file. Its branches are numbered, as in "A:0.1{7}". */
function convertJplace(tree: string): Converted {
  const newick = tree.replace(/('[^']*')|\{\d+\}/g, "$1");
  return {
    newick: new TextEncoder().encode(newick),
    notices: [
      "This is the reference tree of a jplace file, without the sequences placed on it. " +
        "To pick among those too, first add them to the tree with gappa examine graft.",
    ],
  };
}

/** With `separately`, the subtrees of a data set stay trees of their own. */
export async function convert(bytes: Uint8Array, separately: boolean): Promise<Converted> {
  const text = await readText(bytes);
  if (isTaxonium(text)) return convertTaxonium(text);
  const parsed = parseJson(text, "The JSON is damaged or cut short");
  const file = isObject(parsed) ? parsed : {};
  if (typeof file.tree === "string" && "placements" in file) return convertJplace(file.tree);
  return convertAuspice(file, separately);
}
