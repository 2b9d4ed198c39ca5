import * as v from "valibot";
import { ignoreProgress, type OnProgress } from "../engine.js";
import type { Content } from "../formats/content.js";
import { type Tree, withTree } from "../tree.js";
import { profileForms } from "./choices.js";
import { createKernel, type Kernel } from "./kernel.js";
import { aFlag, aNumber, checkedOptions } from "./options.js";
import type { ProfileData } from "./profile-data.js";
import { readAlignment, variableSites } from "./read-alignment.js";
import { readGenes } from "./read-genes.js";

export interface ProfileOptions {
  /**
   * `raw` is the sum over evolution patterns, and `normalized` has 1 on its diagonal. `clades`, the
   * default, averages that over all clades. `dot` ignores the tree: it is the plain dot product.
   */
  form?: (typeof profileForms)[number];
  /** The chance that an edge keeps its state. Default: 0.9. */
  stay?: number;
  /** Replaces `stay`: the state is redrawn at this rate for each unit of branch length. */
  rate?: number;
  /** Counts only the subtrees in which a node keeps all of its children or none. */
  wholeFamilies?: boolean;
}

export interface GeneOptions extends ProfileOptions {
  /** The chance that a gene is present at the root. Default: 0.9. */
  present?: number;
}

export interface AlignmentOptions extends ProfileOptions {
  /** Leaves out the sites that do not vary. */
  variable?: boolean;
}

const modelOptions = {
  form: v.optional(v.picklist(profileForms)),
  stay: aNumber,
  rate: aNumber,
  wholeFamilies: aFlag,
};

function kernelOf(
  tree: Tree,
  { names, tips, states, notices }: ProfileData,
  rootChances: number[],
  { form = "clades", stay = 0.9, rate, wholeFamilies = false }: ProfileOptions,
  onProgress: OnProgress,
): Promise<Kernel> {
  const newick = withTree(tree, (core, file) => core.newickOfTips(file, tips));
  const model = { rootChances: Float64Array.from(rootChances), stay, rate, wholeFamilies };
  return createKernel(rootChances.length === 2 ? "genes" : "sites", (core) => {
    const handle = core.kernelOnProfiles(
      newick,
      { count: names.length, states },
      model,
      form,
      onProgress,
    );
    const outOfRange = "The raw values are too small or too large to hold, so they are normalized.";
    return {
      handle,
      objects: names,
      notices: handle.name === form ? notices : [...notices, outOfRange],
    };
  });
}

/** A kernel on the genes of a table of presence or counts over the tree's tips. */
export async function profileKernel(
  tree: Tree,
  content: Content,
  options: GeneOptions = {},
  onProgress: OnProgress = ignoreProgress,
): Promise<Kernel> {
  const { present = 0.9 } = checkedOptions({ ...modelOptions, present: aNumber }, options);
  return kernelOf(
    tree,
    await readGenes(tree, content),
    [1 - present, present],
    options,
    onProgress,
  );
}

/** A kernel on the columns of a DNA alignment in FASTA. */
export async function alignmentKernel(
  tree: Tree,
  content: Content,
  options: AlignmentOptions = {},
  onProgress: OnProgress = ignoreProgress,
): Promise<Kernel> {
  const { variable } = checkedOptions({ ...modelOptions, variable: aFlag }, options);
  const all = await readAlignment(tree, content);
  const data = variable ? variableSites(all) : all;
  return kernelOf(tree, data, [0.25, 0.25, 0.25, 0.25], options, onProgress);
}
