// What is said of a result, worded once from its facts. The methods paragraph takes every sentence,
// and the notices are those that a user might not expect.
import { counted, inQuotes } from "../formats/wording.js";
import type { Tree } from "../tree.js";
import type { Picks, RunFacts, SampleResult, SampleSettings } from "./types.js";

type Result = SampleResult<Picks>;

export interface Statement {
  text: string;
  isNotice: boolean;
}

type Maybe = Statement | false | undefined;

const plain = (text: string): Statement => ({ text, isNotice: false });
const notice = (text: string): Statement => ({ text, isNotice: true });

export const rounded = (number: number, digits = 6): string =>
  String(Number(number.toPrecision(digits)));

export function joined(items: readonly string[]): string {
  return items.length < 2 ? items.join() : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

/** Counts of picks are known for the first draw alone. */
const inFirstDraw = ({ draws }: Result): string => (draws.length > 1 ? " in the first draw" : "");

export const evenDating =
  "Distances come from even dates, not from measured branch lengths: every tip lies 1 from the " +
  "root, and the forks are spread evenly on the way.";

function aboutLengths(tree: Tree, settings: SampleSettings, { lengths }: Result): Maybe {
  const isAsked = settings.lengths === lengths;
  if (lengths === "even") return { text: evenDating, isNotice: !isAsked };
  if (lengths === "given") return undefined;
  const why = tree.usableLengths ? "Every" : "The tree has no usable branch lengths, so every";
  const radius = settings.radius === undefined ? "" : ", and the radius is a number of branches";
  return { text: `${why} branch counts as 1${radius}.`, isNotice: !isAsked };
}

function aboutProof({ method, optimality, facts, draws }: Result): Maybe[] {
  if (!optimality) return [];
  const { objective, bound, exact } = optimality;
  const percent = Math.ceil((1e5 * Math.abs(objective - bound)) / Math.abs(objective)) / 1e3;
  const gap = Number.isFinite(percent) && method !== "balanced" ? `, a gap of ${percent}%` : "";
  const tied = facts.tiedPicks ?? 0;
  const one = draws.length > 1 ? "The first draw" : "The selection";
  return [
    exact
      ? plain(draws.length > 1 ? "Each draw is proven best." : "The selection is proven best.")
      : notice(
          `The selection is not proven best. Its objective is ${rounded(objective)}, and no set ` +
            `does better than ${rounded(bound)}${gap}.`,
        ),
    tied > 0 &&
      notice(
        `${one} is one of several that tie: ` +
          `${method === "max-pd" ? "" : "at least "}${counted(tied, "pick has", "picks have")} an equally good alternative.`,
      ),
  ];
}

function aboutTips(tree: Tree, settings: SampleSettings, facts: RunFacts): Maybe[] {
  const { filters, keptAs, keptAnyway, focal, context, excluded, excludedAs } = facts;
  const left = filters.at(-1)?.left;
  const within = settings.contextWithin === undefined ? "" : ` within ${settings.contextWithin}`;
  const nearest = `for each, up to ${counted(settings.context ?? 0, "nearest tip")}${within}`;
  const scored = settings.ignoreExcluded ? ", nor counted in the scores" : "";
  return [
    left !== undefined &&
      notice(
        `The filters left ${counted(left, "of", "of")} the ${counted(tree.tips, "tip")}: those ` +
          `${joined(filters.map(({ rule }) => rule))}.`,
      ),
    excluded > 0 &&
      plain(`${counted(excluded, "tip")} could not be selected${scored}: ${joined(excludedAs)}.`),
    keptAs.length > 0 && plain(`These were always included: ${joined(keptAs)}.`),
    focal > 0 &&
      plain(
        `${counted(focal, "focal tip was", "focal tips were")} included` +
          (settings.context ? ` and, ${nearest}, which added ${counted(context, "tip")}.` : "."),
      ),
    keptAnyway > 0 &&
      notice(
        `${counted(keptAnyway, "tip was", "tips were")} kept despite the filters or exclusions.`,
      ),
  ];
}

function aboutWeights({ weight, missingWeight }: SampleSettings, facts: RunFacts): Maybe[] {
  if (weight === undefined) return [];
  const median = missingWeight === undefined ? ", the column's median" : "";
  return [
    plain(`Tips were weighted by ${inQuotes(weight)}.`),
    facts.missingWeights > 0 &&
      notice(
        `${counted(facts.missingWeights, "tip has", "tips have")} no value in ${inQuotes(weight)}, ` +
          `which counts as a weight of ${rounded(facts.missingWeight)}${median}.`,
      ),
  ];
}

function aboutGroups(tree: Tree, settings: SampleSettings, result: Result): Maybe[] {
  const { groupBy, minPerGroup: min = 0, maxPerGroup: max, shares } = settings;
  const { groups, eligible } = result.facts;
  const named = groups.filter(({ missing }) => !missing);
  const common = groups.filter(({ hasOwnLimits }) => !hasOwnLimits);
  const own = groups.filter(({ hasOwnLimits }) => hasOwnLimits);
  if (min === 0 && max === undefined && shares === undefined && own.length === 0) return [];

  const columns = joined([groupBy ?? []].flat().map(inQuotes));
  const each = own.length > 0 ? "each of the other groups" : "each group";
  const small = common.filter((group) => !group.missing && group.eligible < min);
  const over = common.filter(({ picks }) => picks > (max ?? tree.tips));
  const missing = groups.find((group) => group.missing);
  const ungrouped = groups.reduce((rest, group) => rest - group.eligible, eligible);
  const how = { even: "evenly", size: "by their size" }[String(shares)] ?? "by target shares";
  const ownLimits = own.slice(0, 10).map(({ name, picks }) => `${picks} from ${inQuotes(name)}`);
  const others = own.length > 10 ? [`picks from ${counted(own.length - 10, "other")}`] : [];
  return [
    plain(
      columns
        ? `The tips fell into ${counted(named.length, "group")} by ${columns}.`
        : `The groups were ${joined(named.map(({ name }) => (/^the /.test(name) ? name : inQuotes(name))))}.`,
    ),
    own.length > 0 &&
      plain(
        `${counted(own.length, "group")} had separate limits, which gave ` +
          `${joined([...ownLimits, ...others])}${inFirstDraw(result)}.`,
      ),
    shares !== undefined &&
      plain(
        `The picks were shared among the groups ${how}, as far as their tips and limits allowed.`,
      ),
    min > 0 &&
      common.length > 0 && {
        text:
          small.length === 0
            ? `The selection held at least ${min} from ${each}.`
            : `The minimum was ${min} from ${each}, but ${counted(small.length, "group")} had ` +
              (min === 1
                ? "no tip that could be picked."
                : "fewer tips to pick from, and gave them all."),
        isNotice: small.length > 0,
      },
    max !== undefined &&
      common.length > 0 && {
        text:
          over.length === 0
            ? `The selection held at most ${max} from ${each}.`
            : `The maximum was ${max} from ${each}, but ${counted(over.length, "group")} had more kept tips than that.`,
        isNotice: over.length > 0,
      },
    missing &&
      !missing.hasOwnLimits &&
      notice(
        `${counted(missing.tips, "tip")} without a value formed one more group` +
          `${max === undefined ? ", with" : ", with the same maximum and"} no minimum.`,
      ),
    ungrouped > 0 &&
      notice(
        `${counted(ungrouped, "tip is", "tips are")} in no group` +
          (shares === undefined
            ? ", where no limit applies."
            : ", and shared as if they were one."),
      ),
  ];
}

export function riskStatements({ risk }: RunFacts): string[] {
  if (!risk) return [];
  const assumed =
    `${counted(risk.assumed, "tip has", "tips have")} no assessment (DD, NE or no value), and ` +
    `got the mean chance of those that have one, ${rounded(risk.assumedChance, 3)}.`;
  return [`The chances of extinction are ${risk.source}.`, ...(risk.assumed > 0 ? [assumed] : [])];
}

function aboutConservation({ cost = "", budget }: SampleSettings, result: Result): Maybe[] {
  const { risk, spent } = result.facts;
  return [
    spent !== undefined &&
      notice(
        `By ${inQuotes(cost)}, the picks cost ${rounded(spent, 12)} of a budget of ${budget}.`,
      ),
    ...riskStatements(result.facts).map(notice),
    risk &&
      notice(
        `The expected loss of rooted diversity is ${rounded(risk.expectedLoss)} if nothing is done, ` +
          `and ${rounded(risk.expectedLossWithPicks)} if the picks${inFirstDraw(result)} are saved.`,
      ),
  ];
}

function aboutPreference({ prefer, preferLowest }: SampleSettings, result: Result): Maybe {
  if (prefer === undefined) return undefined;
  const best = `the ${preferLowest ? "lowest" : "highest"} ${inQuotes(prefer)}`;
  const { gaveWay } = result.facts;
  const changed = gaveWay === 0 ? "none" : counted(gaveWay, "pick");
  return notice(
    `Each pick then gave way to the tip with ${best} among those nearest to it that could take ` +
      `its place, which changed ${changed}${inFirstDraw(result)}.`,
  );
}

export function statementsOf(tree: Tree, settings: SampleSettings, result: Result): Statement[] {
  const { facts, draws, seed } = result;
  const all = [
    aboutPreference(settings, result),
    ...aboutProof(result),
    aboutLengths(tree, settings, result),
    ...aboutTips(tree, settings, facts),
    ...aboutWeights(settings, facts),
    ...aboutGroups(tree, settings, result),
    ...aboutConservation(settings, result),
    facts.identicalPicks &&
      notice(`Some picks${inFirstDraw(result)} are identical, at distance 0 from each other.`),
    draws.length > 1 && plain(`We made ${counted(draws.length, "independent draw")}.`),
    facts.usesSeed && plain(`The random seed was ${seed}.`),
  ];
  return all.filter((statement): statement is Statement => Boolean(statement));
}

/** One line: the method and what decided its answer. */
export function summaryOf(result: Result): string {
  const {
    method,
    kernel,
    lengths,
    k,
    seed,
    steps,
    strength = 1,
    balance,
    optimality,
    facts,
  } = result;
  const parts = [
    `method ${method}`,
    ["exact", "chain", "max-det"].includes(method) && `kernel ${kernel}`,
    lengths !== "given" && `lengths ${lengths}`,
    `k ${k}`,
    balance !== undefined && `balance ${balance}`,
    steps !== undefined && `steps ${steps}`,
    strength !== 1 && `strength ${strength}`,
    optimality && (optimality.exact ? "proven best" : `bound ${optimality.bound}`),
    facts.usesSeed && `seed ${seed}`,
  ];
  return parts.filter(Boolean).join(", ");
}
