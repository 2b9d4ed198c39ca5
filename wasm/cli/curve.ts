import type { Command } from "commander";
import { type CurveReading, curveOf } from "../api/sampling/curve.js";
import { pdKindOf } from "../api/sampling/pd-kind.js";
import { resolve } from "../api/sampling/request.js";
import { score } from "../api/sampling/score.js";
import { treeCommand } from "./input.js";
import { parseNumber } from "./numbers.js";
import { printJson, printLines, printNotices, showProgress } from "./output.js";
import * as request from "./request-options.js";

type Options = request.RequestOptions & { target?: number };

const examples = `
Examples:
  phylodpp curve tree.nwk                   both scores, from k = 1 to 100
  phylodpp curve tree.nwk --target 0.8      ...and the smallest k that reaches 80% on each
  phylodpp curve tree.nwk -k 30 --metadata tips.csv --group-by country --min-per-group 1`;

function caveats(name: string, { points, without }: CurveReading): string[] {
  const unproven = points.filter(({ exact }) => !exact).length;
  return [
    ...(without ? [`The ${name} curve takes no account of the ${without}.`] : []),
    ...(unproven > 0 ? [`The ${name} curve is not proven best at ${unproven} of its sizes.`] : []),
  ];
}

async function run(path: string, options: Options): Promise<void> {
  const { tree, settings, metadata } = await request.loadInputs(path, options);
  const { target } = options;
  const asked = { ...settings, metadata };
  const curves = [curveOf(tree, asked, "max-pd"), curveOf(tree, asked, "medoids")] as const;
  const diversity = curves[0].read(target, (share) => showProgress(share / 2));
  const distance = curves[1].read(target, (share) => showProgress((1 + share) / 2));
  const { kernel } = score(tree, [0], { kernel: settings.kernel });
  const notices = [
    ...resolve(tree, asked).notices,
    ...caveats("diversity", diversity),
    ...caveats("distance", distance),
  ];
  printNotices(notices);
  process.stderr.write(`kernel ${kernel}\n`);
  for (const [name, { enough }] of Object.entries(target ? { diversity, distance } : {})) {
    process.stderr.write(`${name}: ${enough ? `k ${enough.k}` : "no k"} reaches ${target}\n`);
  }
  if (options.json) return printJson({ kernel, target, diversity, distance, notices });

  const sizes = new Set([...diversity.points, ...distance.points].map(({ k }) => k));
  const cellsAt = (k: number): (number | undefined)[] =>
    curves.map((curve) => curve.at(k)).flatMap((point) => [point?.value, point?.share]);
  printLines([
    ["k", pdKindOf({ kernel }), "diversityShare", "meanDistance", "distanceCut"].join("\t"),
    ...[...sizes].sort((a, b) => a - b).map((k) => [k, ...cellsAt(k)].join("\t")),
  ]);
}

export function addCurveCommand(program: Command): void {
  const command = treeCommand(program, "curve")
    .description("the best diversity and distance to a pick over k: how many tips are enough?")
    .option("--target <share>", "find the smallest k that reaches this, such as 0.8", parseNumber)
    .option("-k <number>", "a size of interest; needed where groups have minimums", parseNumber)
    .option("--json", "print JSON");
  request.addGroupOptions(request.addTipOptions(request.addKernelOption(command)));
  command.addHelpText("after", examples).action(run);
}
