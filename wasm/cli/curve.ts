import type { Command } from "commander";
import { budgetCurve, type CurveReading, curveOf } from "../api/sampling/curve.js";
import { pdKindOf } from "../api/sampling/pd-kind.js";
import { score } from "../api/sampling/score.js";
import type { SampleRequest, SampleResult } from "../api/sampling/types.js";
import type { Tree } from "../api/tree.js";
import { treeCommand } from "./input.js";
import { parseNumber } from "./numbers.js";
import { printJson, printLines, printNotices, showProgress } from "./output.js";
import * as request from "./request-options.js";

type Options = request.RequestOptions & { target?: number };

interface Curves {
  readings: Record<string, CurveReading<{ k: number; budget?: number; exact: boolean }>>;
  rows: () => (string | number | undefined)[][];
}

const examples = `
Examples:
  phylodpp curve tree.nwk                   both scores, from k = 1 to 100
  phylodpp curve tree.nwk --target 0.8      ...and the smallest k that reaches 80% on each
  phylodpp curve tree.nwk --metadata tips.csv --group-by country --min-per-group 1
  phylodpp curve tree.nwk --metadata tips.csv --cost cost    diversity against money`;

function caveats(name: string, { points, without }: Curves["readings"][string]): string[] {
  const unproven = points.filter(({ exact }) => !exact).length;
  return [
    ...(without ? [`The ${name} curve takes no account of the ${without}.`] : []),
    ...(unproven > 0 ? [`The ${name} curve is not proven best at ${unproven} of its sizes.`] : []),
  ];
}

function againstK(tree: Tree, asked: SampleRequest, pdTitle: string, target?: number): Curves {
  const curves = [curveOf(tree, asked, "max-pd"), curveOf(tree, asked, "medoids")] as const;
  const diversity = curves[0].read(target, (share) => showProgress(share / 2));
  const distance = curves[1].read(target, (share) => showProgress((1 + share) / 2));
  const sizes = new Set([...diversity.points, ...distance.points].map(({ k }) => k));
  const cellsAt = (k: number): (number | undefined)[] =>
    curves.map((curve) => curve.at(k)).flatMap((point) => [point?.value, point?.share]);
  return {
    readings: { diversity, distance },
    rows: () => [
      ["k", pdTitle, "diversityShare", "meanDistance", "distanceCut"],
      ...[...sizes].sort((a, b) => a - b).map((k) => [k, ...cellsAt(k)]),
    ],
  };
}

function againstMoney(tree: Tree, asked: SampleRequest, pdTitle: string, target?: number): Curves {
  const diversity = budgetCurve(tree, asked, target, showProgress);
  return {
    readings: { diversity },
    rows: () => [
      ["budget", "k", pdTitle, "diversityShare"],
      ...diversity.points.map(({ budget, k, value, share }) => [budget, k, value, share]),
    ],
  };
}

const pdTitleOf = ({ risk }: SampleRequest, kernel: SampleResult["kernel"]): string =>
  risk === undefined ? pdKindOf({ kernel }) : "expectedPdSaved";

async function run(path: string, options: Options): Promise<void> {
  const { tree, settings, metadata } = await request.loadInputs(path, options);
  const { target } = options;
  const asked = { ...settings, metadata };
  const scored = score(tree, [0], { kernel: settings.kernel, lengths: settings.lengths });
  const { kernel } = scored;
  const curvesOf = (settings.cost ?? settings.budget) === undefined ? againstK : againstMoney;
  const { readings, rows } = curvesOf(tree, asked, pdTitleOf(asked, kernel), target);
  const named = Object.entries(readings);
  const said = named.flatMap(([name, reading]) => [...reading.notices, ...caveats(name, reading)]);
  const notices = [...new Set([...scored.notices, ...said])];
  printNotices(notices);
  process.stderr.write(`kernel ${kernel}\n`);
  for (const [name, { enough }] of target ? named : []) {
    const size = curvesOf === againstK ? "k" : "budget";
    const answer = enough ? `${size} ${enough[size]}` : `no ${size}`;
    process.stderr.write(`${name}: ${answer} reaches ${target}\n`);
  }
  if (!options.json) return printLines(rows().map((row) => row.join("\t")));
  const bare = named.map(([name, { notices: _, ...reading }]) => [name, reading]);
  printJson({ kernel, target, ...Object.fromEntries(bare), notices });
}

export function addCurveCommand(program: Command): void {
  const command = treeCommand(program, "curve")
    .description("the best diversity and distance to a pick over k: how many tips are enough?")
    .option(
      "--target <share>",
      "find the smallest k or budget that reaches this, such as 0.8",
      parseNumber,
    )
    .option("-k <number>", "a size of interest: the curve runs to four times this", parseNumber)
    .option("--json", "print JSON");
  const sections = ["filters", "columns", "exclude", "keep", "weights", "groups", "conservation"];
  request.addRequestOptions(command, "measure", ...sections);
  command.addHelpText("after", examples).action(run);
}
