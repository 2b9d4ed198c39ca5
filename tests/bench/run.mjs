// `npm run bench`. Words after `--` choose parts, as in `-- peers page`. Any others are patterns
// for the rows of `features`, or tree files for `quality`.
import { cpus } from "node:os";
import { benchBuilders } from "./builders.mjs";
import { benchEngine } from "./engine.mjs";
import { benchKernels } from "./kernels.mjs";
import { rounded, seed } from "./measure.mjs";
import { benchMixing } from "./mixing.mjs";
import { benchOptimisers } from "./optimisers.mjs";
import { benchPage } from "./page.mjs";
import { benchPageFeatures } from "./page-features.mjs";
import { benchPeers } from "./peers.mjs";
import { benchQuality } from "./quality.mjs";
import { benchFeatures } from "./sweep.mjs";

const printing = (bench) => async () => {
  for (const { name, value, unit } of await bench()) {
    console.log(`${name.padEnd(80)}${rounded(value).padStart(9)} ${unit}`);
  }
};

const parts = {
  peers: printing(benchPeers),
  engine: printing(benchEngine),
  kernels: printing(benchKernels),
  builders: printing(benchBuilders),
  optimisers: printing(benchOptimisers),
  page: printing(benchPage),
  views: benchPageFeatures,
  features: () => benchFeatures((label) => others.every((word) => new RegExp(word).test(label))),
  mixing: () => benchMixing(others),
  quality: () => benchQuality(others),
};
const words = process.argv.slice(2);
const named = words.filter((word) => word in parts);
const others = words.filter((word) => !(word in parts));

console.log(`${cpus().length} x ${cpus()[0].model}, Node ${process.version}, BENCH_SEED=${seed}`);
for (const name of named.length > 0 ? named : Object.keys(parts)) {
  console.log(`\n== ${name}`);
  await parts[name]();
}
