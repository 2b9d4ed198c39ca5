// A kernel is a plain summary. Its numbers stay in wasm memory, as a tree's do.
import * as v from "valibot";
import type { HeldKernel } from "#engine";
import { checked } from "../checked.js";
import { type Core, createCore, guard } from "../engine.js";
import { InputError } from "../errors.js";
import { distinctNames, matchEachName } from "../formats/names.js";
import { type KernelName, kernels } from "../sampling/types.js";
import { type Tree, withTree } from "../tree.js";

/** A similarity among some objects. Every method takes every kernel. */
export interface Kernel {
  /** Which kernel it is, with `auto` resolved. */
  readonly name: string;
  readonly objects: "tips" | "genes" | "sites" | "trees";
  /** How many objects. They are numbered from 0, in the order of their file. */
  readonly size: number;
  /** The width of a Gaussian kernel. */
  readonly sigma?: number;
  readonly notices: readonly string[];
}

export type ObjectIndices = Int32Array | readonly number[];

/** Some tips of a tree, ascending; all of them where `tips` is absent. */
export interface TipObjects {
  tree: Tree;
  tips?: Int32Array;
}

interface Holding {
  core: Core;
  handle: HeldKernel;
  objects: TipObjects | string[];
}

const holdings = new WeakMap<Kernel, Holding>();

function holdingOf(kernel: Kernel): Holding {
  const holding = holdings.get(kernel);
  if (!holding) throw new TypeError("Expected a kernel, such as one from `tipKernel(tree)`.");
  return holding;
}

function register(summary: Pick<Kernel, "objects" | "notices">, holding: Holding): Kernel {
  const { handle, objects } = holding;
  const size = Array.isArray(objects)
    ? objects.length
    : (objects.tips?.length ?? objects.tree.tips);
  const kernel: Kernel = { name: handle.name, size, sigma: handle.sigma, ...summary };
  holdings.set(kernel, holding);
  return kernel;
}

export interface BuiltKernel extends Omit<Holding, "core"> {
  notices: readonly string[];
}

/** `build` works in a fresh core, so the garbage collector frees the matrix with the kernel. */
export async function createKernel(
  objects: Kernel["objects"],
  build: (core: Core) => BuiltKernel,
): Promise<Kernel> {
  const core = await createCore();
  const { notices, ...built } = guard(core, () => build(core));
  return register({ objects, notices }, { core, ...built });
}

export function withKernel<Result>(
  kernel: Kernel,
  calls: (core: Core, handle: HeldKernel) => Result,
): Result {
  const { core, handle } = holdingOf(kernel);
  return guard(core, () => calls(core, handle));
}

/** These live in their tree's core, so each is made once. */
const tipKernels = new WeakMap<Tree, Map<KernelName, Kernel>>();

/** One of the tree's own kernels, on all of its tips. */
export function tipKernel(tree: Tree, name: KernelName = "auto"): Kernel {
  checked(v.picklist(kernels), name, "The kernel");
  const known = tipKernels.get(tree) ?? new Map<KernelName, Kernel>();
  const kernel =
    known.get(name) ??
    withTree(tree, (core, file) =>
      register(
        { objects: "tips", notices: tree.notices },
        { core, handle: core.kernelOnTips(file, name), objects: { tree } },
      ),
    );
  tipKernels.set(tree, known.set(name, kernel));
  return kernel;
}

export function tipObjects(kernel: Kernel): TipObjects | undefined {
  const { objects } = holdingOf(kernel);
  return Array.isArray(objects) ? undefined : objects;
}

export function range(count: number): Int32Array {
  return new Int32Array(count).map((_, index) => index);
}

export function checkObjects({ size, objects }: Kernel, indices: ObjectIndices): Int32Array {
  const stray = indices.find((index) => !Number.isInteger(index) || index < 0 || index >= size);
  if (stray === undefined) return Int32Array.from(indices);
  throw new InputError(
    `The ${objects} are numbered from 0 to ${size - 1}, so there is no ${stray}.`,
  );
}

/** The names of the given objects, or of all. */
export function objectNames(kernel: Kernel, indices: ObjectIndices = range(kernel.size)): string[] {
  const { objects } = holdingOf(kernel);
  const wanted = checkObjects(kernel, indices);
  if (Array.isArray(objects)) return Array.from(wanted, (index) => objects[index] as string);
  const { tree, tips } = objects;
  return distinctNames(tree, tips ? wanted.map((index) => tips[index] as number) : wanted);
}

/** For each name its object, or -1 where it has none or several. */
export function matchObjects(kernel: Kernel, names: readonly string[]): Int32Array {
  const { objects } = holdingOf(kernel);
  if (Array.isArray(objects)) {
    const indexOf = new Map<string, number>();
    for (const [index, name] of objects.entries())
      indexOf.set(name, indexOf.has(name) ? -1 : index);
    return Int32Array.from(names, (name) => indexOf.get(name) ?? -1);
  }
  const objectOfTip = new Int32Array(objects.tree.tips).fill(-1);
  for (const [index, tip] of (objects.tips ?? range(kernel.size)).entries())
    objectOfTip[tip] = index;
  return Int32Array.from(matchEachName(objects.tree, names), (tips) =>
    tips.length === 1 ? (objectOfTip[tips[0] as number] as number) : -1,
  );
}
