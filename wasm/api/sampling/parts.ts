// The parts that a request is made of, and the rows of the core's table of methods and options.
import type { kernels, methods, SampleSettings } from "../generated/options.js";

export type Method = (typeof methods)[number];
export type KernelName = (typeof kernels)[number];
export type Lengths = NonNullable<SampleSettings["lengths"]>;

export const comparisons = ["=", "!=", "<", "<=", ">", ">="] as const;

/** A test of a tip's value. A tip without the value fails it. */
export interface Condition {
  column: string;
  /** In a filter the default is `=`. In a `TipChoice` it is the cell exactly as written. */
  op?: (typeof comparisons)[number];
  /** With several, `=` means any of them and `!=` none. */
  value: string | number | (string | number)[];
}

/** The tips that any of the parts name. */
export interface TipChoice {
  names?: string[];
  /** A regular expression, found anywhere in a tip's name. */
  pattern?: string;
  where?: Condition[];
  /** Whole clades or single tips: by label, or by node number in preorder. */
  clades?: (string | number)[];
}

export interface Quota {
  min?: number;
  max?: number;
}

export interface MethodInfo {
  name: Method;
  title: string;
  help: string;
  /** An optimiser proves something about its answer. The others draw at random. */
  optimises: boolean;
}

export type OptionName = keyof SampleSettings | "firstDraw";
type PlainKind = "number" | "flag" | "word" | "words";

export interface OptionInfo {
  name: OptionName;
  kind: PlainKind | "tips" | "conditions" | "clades" | "quotas" | "shares";
  section: string;
  title: string;
  /** What the value is, such as "column" or "date". Empty for a flag. */
  takes: string;
  help: string;
  choices?: string[];
  /** The methods that take it. Absent if all do. */
  methods?: Method[];
  /** An option without which this one means nothing. */
  needs?: OptionName;
  least: number;
  most?: number;
  whole: boolean;
  usual?: number;
}
