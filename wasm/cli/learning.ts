// The kernel methods' commands.
import type { Command } from "commander";
import { InputError } from "../api/errors.js";
import { counted } from "../api/formats/wording.js";
import type { CcaOptions, Kernel, NearestOptions, SvmOptions } from "../api/learning/index.js";
import { readInput } from "./input.js";
import {
  type KernelOptions,
  kernelCommand,
  loadKernel,
  loadMethods,
  loadTipMetadata,
} from "./kernel-options.js";
import { parseNumber } from "./numbers.js";
import { print, printJson, printLines, printNotices, showProgress } from "./output.js";

type Options<Own> = KernelOptions & Own & { json?: boolean };

const brief = (value: number): number => Number(value.toPrecision(4));

function summaryOf({ name, objects, sigma }: Kernel): object {
  return { kernel: name, objects, sigma };
}

/** What was used and what was found go to standard error, beside the notices. */
function report(kernel: Kernel, notices: readonly string[], ...findings: string[]): void {
  showProgress(1);
  const width = kernel.sigma === undefined ? "" : `, Gaussian with sigma ${brief(kernel.sigma)}`;
  printNotices([
    ...notices,
    `Kernel: ${kernel.name}${width}, on ${counted(kernel.size, kernel.objects.slice(0, -1))}.`,
    ...findings,
  ]);
}

async function runGram(path: string, options: Options<{ distances?: boolean }>): Promise<void> {
  const { distanceMatrix, gram, objectNames } = await loadMethods();
  const { matrixLines } = await import("../api/learning/tables.js");
  const { kernel } = await loadKernel(path, { form: "raw", ...options });
  const matrix = options.distances ? distanceMatrix(kernel) : gram(kernel);
  report(kernel, kernel.notices);
  for await (const line of matrixLines(objectNames(kernel), matrix)) print(line);
}

async function runNearest(
  path: string,
  options: Options<Omit<NearestOptions, "to"> & { to?: string[] }>,
): Promise<void> {
  const { nearest, rankingTable } = await loadMethods();
  const { kernel } = await loadKernel(path, options);
  const { to: targets = [undefined], count, farthest } = options;
  const rankings = targets.map((to) => nearest(kernel, { to, count, farthest }));
  const completed = rankings.flatMap(({ to }, at) =>
    to === targets[at] ? [] : [`"${targets[at]}" is taken to mean "${to}".`],
  );
  const notices = [...kernel.notices, ...completed];
  report(kernel, notices);
  if (!options.json) return print(await rankingTable(rankings));
  const found = rankings.length === 1 ? rankings[0] : { rankings };
  printJson({ ...summaryOf(kernel), ...found, notices });
}

async function runPca(path: string, options: Options<{ components?: number }>): Promise<void> {
  const { objectNames, pca, pcaTable } = await loadMethods();
  const { kernel } = await loadKernel(path, options);
  const result = pca(kernel, { components: options.components }, showProgress);
  const { axes, ...rest } = result;
  const shares = Array.from(result.explained, (share) => `${brief(100 * share)}%`);
  report(kernel, result.notices, `Variance explained: ${shares.join(", ")}.`);
  if (!options.json) return print(await pcaTable(kernel, result));
  const names = objectNames(kernel);
  const scores = names.map((_, object) => axes.map((axis) => axis[object]));
  printJson({ ...summaryOf(kernel), ...rest, names, scores });
}

async function runCca(
  path: string,
  options: Options<CcaOptions & { with?: string; scores?: boolean }>,
): Promise<void> {
  if ((options.with === undefined) === (options.traits === undefined)) {
    throw new InputError("Compare the tree with either --traits or, using --with, another file.");
  }
  const { cca, ccaTable, tipKernel } = await loadMethods();
  const { kernel, tree } = await loadKernel(path, options);
  const [first, second] =
    tree && options.traits
      ? [tipKernel(tree, options.kernel), kernel]
      : [
          kernel,
          (await loadKernel(options.with as string, { ...options, tree: undefined })).kernel,
        ];
  const { components, regularization, permutations, seed } = options;
  const settings = { components, regularization, permutations, seed };
  const { shuffled: _, ...shown } = cca(first, second, settings, showProgress);
  report(first, shown.notices, `Seed: ${shown.seed}.`);
  if (options.json) return printJson({ ...summaryOf(first), against: second.name, ...shown });
  if (options.scores) return print(await ccaTable(shown));
  printLines([
    `${first.objects}\t${shown.names.length}`,
    `correlation\t${shown.correlations[0]}`,
    `p-value\t${shown.pValue}`,
  ]);
}

async function runSvm(
  path: string,
  options: Options<SvmOptions & { label?: string; labels?: string; positive?: string }>,
): Promise<void> {
  if (options.label === undefined && options.labels === undefined) {
    throw new InputError("Name the column of classes with --label, or give a table with --labels.");
  }
  const { labelsOf, objectNames, svm, svmTable } = await loadMethods();
  const { readTable } = await import("../api/formats/table.js");
  const { kernel, tree } = await loadKernel(path, options);
  const table = await (options.labels === undefined
    ? loadTipMetadata(tree, options.metadata)
    : readInput(options.labels, readTable));
  const labels = labelsOf(kernel, table, { column: options.label, positive: options.positive });
  const { cost, balanced } = options;
  const settings = { cost, balanced, folds: options.folds, seed: options.seed };
  const result = svm(kernel, labels, settings, showProgress);
  const { accuracy, baseline, cladeAccuracy, rocArea, folds, seed, classes } = result;
  const area = rocArea === undefined ? "" : ` ROC area: ${brief(rocArea)}.`;
  const score = `Accuracy over ${folds} folds: ${brief(accuracy)}. Majority baseline: ${brief(baseline)}.${area}`;
  const ofClades =
    cladeAccuracy === undefined
      ? []
      : [`Accuracy with whole clades held out: ${brief(cladeAccuracy)}.`];
  report(kernel, result.notices, score, ...ofClades, `Seed: ${seed}.`);
  if (!options.json) return print(await svmTable(kernel, result));
  const [given, predicted] = [result.given, result.predicted].map((codes) =>
    Array.from(codes, (code) => classes[code] ?? null),
  );
  printJson({ ...summaryOf(kernel), ...result, names: objectNames(kernel), given, predicted });
}

async function runDiverse(
  path: string,
  options: Options<{ k: number; seed?: number; newick?: boolean }>,
): Promise<void> {
  if (options.newick && !options.trees) throw new InputError("--newick needs --trees.");
  const { diverse, treesNewick } = await loadMethods();
  const { kernel } = await loadKernel(path, options);
  const result = diverse(kernel, { k: options.k, seed: options.seed });
  const shares = Array.from(result.shares, (share) => `${brief(100 * share)}%`);
  const standing = `Share of the ${kernel.objects} that each stands for: ${shares.join(", ")}.`;
  report(kernel, result.notices, standing, `Seed: ${result.seed}.`);
  if (options.json) return printJson({ ...summaryOf(kernel), ...result });
  if (options.newick) return print(treesNewick(kernel, result.indices));
  printLines(result.names);
}

export function addLearningCommands(program: Command): void {
  const method = (name: string, description: string): Command =>
    kernelCommand(program, name).description(description).option("--json", "print JSON");
  const seeded = (name: string, description: string): Command =>
    method(name, description).option("--seed <number>", "default: one is picked", parseNumber);

  kernelCommand(program, "gram")
    .description("print the kernel matrix of tips, genes, sites or trees")
    .option("--distances", "print the kernel's distances instead (not path lengths)")
    .action(runGram);
  method("nearest", "rank objects by distance to one of them, or to their centre")
    .option(
      "--to <name>",
      "may be repeated (default: the centre of mass)",
      (name, earlier?: string[]) => [...(earlier ?? []), name],
    )
    .option("--count <number>", "default: all", parseNumber)
    .option("--farthest", "start from the far end")
    .action(runNearest);
  method("pca", "find principal components")
    .option("--components <number>", "default: 3", parseNumber)
    .action(runPca);
  seeded("cca", "test whether traits follow the tree, or two trees agree")
    .option("--with <file>", "the other tree")
    .option("--components <number>", "of each side (default: 25)", parseNumber)
    .option("--regularization <share>", "default: 0.01", parseNumber)
    .option("--permutations <number>", "default: 999", parseNumber)
    .option("--scores", "print each object's two scores instead")
    .action(runCca);
  seeded("svm", "predict classes, with cross-validation")
    .option("--label <column>", "the column of classes")
    .option("--labels <file>", "a table of names and classes, instead of --metadata")
    .option("--positive <class>", "set this class against all others")
    .option("--cost <C>", "default: 10", parseNumber)
    .option("--balanced", "give each class the same total cost")
    .option("--folds <number>", "default: 5", parseNumber)
    .action(runSvm);
  seeded("diverse", "draw k distinct and diverse genes, sites or trees")
    .requiredOption("-k <number>", "how many", parseNumber)
    .option("--newick", "print the trees instead of their names")
    .action(runDiverse);
}
