// The options that choose objects and a kernel on them, the same for every method.
import { type Command, Option } from "commander";
import { InputError } from "../api/errors.js";
import type { Metadata } from "../api/formats/metadata.js";
import { profileForms, treeFeatures } from "../api/learning/choices.js";
import type {
  AlignmentOptions,
  GeneOptions,
  Kernel,
  TreeSetOptions,
} from "../api/learning/index.js";
import { type KernelName, kernels } from "../api/sampling/types.js";
import type { Tree } from "../api/tree.js";
import { loadTree, readInput, type TreeOptions, treeCommand } from "./input.js";
import { parseNumber } from "./numbers.js";
import { showProgress } from "./output.js";

export interface KernelOptions extends TreeOptions, GeneOptions, AlignmentOptions, TreeSetOptions {
  kernel?: KernelName;
  metadata?: string;
  traits?: string[];
  profiles?: string;
  alignment?: string;
  trees?: boolean;
}

const sources = ["traits", "profiles", "alignment", "trees"];
const onProfiles = ["profiles", "alignment"];

/** The options that mean something only beside one of some others. */
const needs: Partial<Record<keyof KernelOptions, string[]>> = {
  form: onProfiles,
  stay: onProfiles,
  rate: onProfiles,
  wholeFamilies: onProfiles,
  present: ["profiles"],
  variable: ["alignment"],
  features: ["trees"],
  burnin: ["trees"],
  every: ["trees"],
  lambda: ["trees"],
  time: ["trees"],
  gaussian: ["traits", "trees"],
  sigma: ["traits", "trees"],
};

function refuseIdleOptions(command: Command): void {
  const given = command.opts();
  for (const option of command.options) {
    const name = option.attributeName() as keyof KernelOptions;
    const partners = needs[name];
    if (given[name] === undefined || !partners || partners.some((each) => given[each])) continue;
    command.error(`error: ${option.long} needs --${partners.join(" or --")}`);
  }
}

function source(flags: string, description: string, ...conflicts: string[]): Option {
  const option = new Option(flags, description);
  return option.conflicts([...sources.filter((name) => name !== option.name()), ...conflicts]);
}

export function kernelCommand(program: Command, name: string): Command {
  return treeCommand(program, name)
    .optionsGroup("On tips (the default):")
    .addOption(
      new Option("--kernel <name>", "a kernel of the tree (default: auto)")
        .choices(kernels)
        .conflicts(name === "cca" ? sources.slice(1) : sources),
    )
    .option("--metadata <file>", "a table with a row for each tip")
    .addOption(
      source("--traits <columns>", "use these metadata columns, with commas between").argParser(
        (text, earlier?: string[]) => [...(earlier ?? []), ...text.split(",")],
      ),
    )
    .optionsGroup("On genes or sites:")
    .addOption(source("--profiles <file>", "a table of gene presence over the tips"))
    .addOption(source("--alignment <file>", "aligned DNA of the tips, in FASTA"))
    .addOption(
      new Option("--form <name>", `default: ${name === "gram" ? "raw" : "clades"}`).choices(
        profileForms,
      ),
    )
    .option("--stay <chance>", "that an edge keeps its state (default: 0.9)", parseNumber)
    .addOption(
      new Option("--rate <rate>", "of change along branch lengths")
        .argParser(parseNumber)
        .conflicts("stay"),
    )
    .option("--present <chance>", "that the root has a gene (default: 0.9)", parseNumber)
    .option("--whole-families", "patterns keep all of a node's children or none")
    .option("--variable", "use only the sites that vary")
    .optionsGroup("On whole trees:")
    .addOption(source("--trees", "compare the file's trees", "tree", "clade", "metadata"))
    .addOption(new Option("--features <name>", "default: splits").choices(treeFeatures))
    .option("--burnin <trees>", "drop this many first, or this share if below 1", parseNumber)
    .option("--every <number>", "keep one tree in this many", parseNumber)
    .option("--lambda <share>", "in paths, from counting edges (0) to lengths (1)", parseNumber)
    .option("--time <t>", "of diffusion, for nni (default: 1)", parseNumber)
    .optionsGroup("On traits or whole trees:")
    .option("--gaussian", "use a Gaussian of the distances")
    .option("--sigma <width>", "of the Gaussian (default: from the mean distance)", parseNumber)
    .optionsGroup("Options:")
    .hook("preAction", refuseIdleOptions);
}

/** Loaded on demand, so that the other commands start sooner. */
export const loadMethods = (): Promise<typeof import("../api/learning/index.js")> =>
  import("../api/learning/index.js");

export async function loadTipMetadata(tree: Tree | undefined, path?: string): Promise<Metadata> {
  if (!tree)
    throw new InputError("Whole trees have no metadata. Give their classes with --labels.");
  const { readMetadata, treeMetadata } = await import("../api/formats/index.js");
  return path === undefined
    ? treeMetadata(tree)
    : readInput(path, (bytes) => readMetadata(tree, bytes));
}

async function kernelOver(tree: Tree, options: KernelOptions): Promise<Kernel> {
  const { alignmentKernel, profileKernel, tipKernel, traitKernel } = await loadMethods();
  const { profiles, alignment, traits, present, variable, gaussian, sigma } = options;
  const { form, stay, rate, wholeFamilies } = options;
  const model = { form, stay, rate, wholeFamilies };
  if (profiles !== undefined) {
    return readInput(profiles, (bytes) =>
      profileKernel(tree, bytes, { ...model, present }, showProgress),
    );
  }
  if (alignment !== undefined) {
    return readInput(alignment, (bytes) =>
      alignmentKernel(tree, bytes, { ...model, variable }, showProgress),
    );
  }
  if (!traits) return tipKernel(tree, options.kernel);
  return traitKernel(tree, await loadTipMetadata(tree, options.metadata), traits, {
    gaussian,
    sigma,
  });
}

export async function loadKernel(
  path: string,
  options: KernelOptions,
): Promise<{ kernel: Kernel; tree?: Tree }> {
  if (options.trees) {
    const { treeSetKernel } = await loadMethods();
    const { features, burnin, every, lambda, time, gaussian, sigma } = options;
    const settings = { features, burnin, every, lambda, time, gaussian, sigma };
    return {
      kernel: await readInput(path, (bytes) => treeSetKernel(bytes, settings, showProgress)),
    };
  }
  const tree = await loadTree(path, options);
  return { kernel: await kernelOver(tree, options), tree };
}
