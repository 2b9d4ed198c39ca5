// The page's own words for the engine's terms and errors.
import {
  describeError,
  InputError,
  type KernelName,
  type Method,
  methodTable,
  type OptionName,
} from "#api";
import { optionCalled } from "./options.js";

export const methodWords = Object.fromEntries(
  methodTable.map(({ name, title, help }) => [name, { title, about: asSentence(help) }]),
) as Record<Method, { title: string; about: string }>;

export const kernelWords: Record<KernelName, string> = {
  auto: "Automatic",
  ancestors: "Shared ancestors (the paper’s)",
  normalized: "Shared ancestors, normalized",
  lengths: "Shared length from the root",
  unrooted: "Branch lengths, unrooted",
  commute: "Commute time (small trees)",
  diffusion: "Diffusion (small trees)",
};

export const choiceWords: Record<string, string> = {
  ...kernelWords,
  given: "As in the file",
  even: "Evenly dated",
  unit: "Every branch 1",
};

export function asSentence(help: string): string {
  return `${help.charAt(0).toUpperCase()}${help.slice(1)}.`;
}

/** The engine calls methods and options by their names on the command line. */
export function wordsFor(error: unknown): string {
  if (!(error instanceof InputError)) return describeError(error);
  const { code, fields } = error;
  if (code === "k-missing") return "Say how many tips to pick.";
  if (code !== "method-cannot-use") return error.message;
  const { title, section, methods = [] } = optionCalled(fields.option as OptionName);
  const titleOf = (method: Method): string => `“${methodWords[method].title}”`;
  const setting = section === "groups" ? "limits for groups" : `“${title}”`;
  const takers = new Intl.ListFormat("en", { type: "disjunction" }).format(methods.map(titleOf));
  return `${titleOf(fields.method as Method)} cannot use ${setting}. Remove that setting, or choose ${takers}.`;
}
