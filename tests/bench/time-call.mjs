// Times one feature's API call in a process of its own. Arguments: feature, folder of inputs, k.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readTree } from "../../lib/api/index.js";
import { features } from "./features.mjs";
import { timeCall } from "./measure.mjs";

const [name, folder, k] = process.argv.slice(2);
const bytes = (kind) => readFileSync(join(folder, kind));
const { prepare } = features.find((feature) => feature.name === name);
const call = await prepare(await readTree(bytes("newick")), { k: Number(k), bytes });
console.log(await timeCall(call, { budget: 700 }));
