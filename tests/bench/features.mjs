// Each feature as a command and as an API call. In a command, @kind stands for that file of
// inputs.mjs, and K for k. `prepare` does what the API's clock leaves out, and returns the call.
import * as api from "../../lib/api/index.js";

const reading = (kind, more) => ({
  name: `read ${kind}`,
  command: `info @${kind}`,
  prepare: (_, { bytes }) => api.readTree.bind(null, bytes(kind)),
  ...more,
});

const metadataOf = (tree, { bytes }) => api.readMetadata(tree, bytes("table"));
const namesIn = ({ bytes }, kind) => api.readTipList(bytes(kind));

const picking = (name, options, settingsOf, more) => ({
  name,
  command: `sample @newick -k K --seed 1 ${options}`,
  prepare: async (tree, given) => {
    const request = { k: given.k, seed: 1, ...(await settingsOf(tree, given)) };
    return () => api.pick(tree, request);
  },
  ...more,
});

const withTable = (name, options, settings) =>
  picking(name, `--metadata @table ${options}`, async (...given) => ({
    metadata: await metadataOf(...given),
    ...settings,
  }));

const byMethod = (method) => picking(method, `--method ${method}`, () => ({ method }));
const byKernel = (kernel, more) =>
  picking(`kernel ${kernel}`, `--kernel ${kernel}`, () => ({ kernel }), more);

const exporting = (id, options = "") => ({
  name: `export ${id}`,
  command: `sample @newick -k K --seed 1 --out-${id} exported ${options}`,
  prepare: (tree, { k, bytes }) => {
    const settings = { k, seed: 1 };
    const run = { tree, settings, result: api.pick(tree, settings) };
    if (id === "fasta") run.sequences = bytes("fasta");
    return () => api.exportFile(id, run);
  },
});

const simulated = { shapes: ["yule"] };

export const features = [
  reading("newick"),
  ...["gzip", "nexus", "phyloxml", "auspice", "lineages"].map((kind) => reading(kind, simulated)),
  {
    name: "read metadata",
    command: "sample @newick -k K --method uniform --metadata @table",
    prepare: (tree, { bytes }) => api.readMetadata.bind(null, tree, bytes("table")),
    ...simulated,
  },
  ...api.methods.filter((method) => method !== "cover").map(byMethod),
  {
    name: "cover",
    command: "sample @newick --method cover --radius 10",
    prepare: (tree) => () => api.pick(tree, { method: "cover", radius: 10 }),
  },
  picking("strength 16", "--strength 16", () => ({ strength: 16 }), { largest: 1e5 }),
  picking("20 draws", "--draws 20", () => ({ draws: 20 })),
  byKernel("normalized", simulated),
  byKernel("commute", { ...simulated, sizes: [100, 1000] }),
  byKernel("diffusion", { ...simulated, sizes: [100, 1000] }),
  picking("keep and exclude", "--keep @few --exclude @many", async (_, given) => ({
    keep: { names: await namesIn(given, "few") },
    exclude: { names: await namesIn(given, "many") },
  })),
  withTable("weights", "--weight mass", { weight: "mass" }),
  withTable("filter", "--where mass>=50", { where: [{ column: "mass", op: ">=", value: 50 }] }),
  withTable("quotas", "--group-by country --min-per-group 2", {
    groupBy: "country",
    minPerGroup: 2,
  }),
  withTable("shares", "--group-by mass --shares even", { groupBy: "mass", shares: "even" }),
  withTable("shares, max-pd", "--group-by mass --shares even --method max-pd", {
    groupBy: "mass",
    shares: "even",
    method: "max-pd",
  }),
  withTable("prefer", "--prefer mass", { prefer: "mass" }),
  withTable("risk", "--risk status", { risk: "status" }),
  {
    name: "context",
    command: "sample @newick --focal @few --context 5 --extra K",
    prepare: async (tree, given) => {
      const focal = { names: await namesIn(given, "few") };
      return () => api.pick(tree, { focal, context: 5, extra: given.k });
    },
  },
  {
    name: "distinctiveness",
    command: "distinctiveness @newick",
    prepare: (tree) => () => api.distinctiveness(tree),
  },
  {
    name: "score",
    command: "score @newick --tips @many",
    prepare: async (tree, given) => api.score.bind(null, tree, await namesIn(given, "many"), {}),
  },
  {
    name: "curve",
    command: "curve @newick",
    prepare: (tree) => () => ["max-pd", "medoids"].map((by) => api.curveOf(tree, {}, by).read()),
    shapes: ["yule", "life"],
  },
  {
    name: "probabilities",
    command: "probabilities @newick -k K",
    prepare: (tree, { k }) => api.probabilities.bind(null, tree, { k }),
  },
  ...["newick", "figtree", "nearest", "reasons"].map((id) => exporting(id)),
  ...["nexus", "itol", "settings"].map((id) => ({ ...exporting(id), ...simulated })),
  { ...exporting("fasta", "--fasta @fasta"), ...simulated },
  {
    name: "pca",
    command: "pca @newick",
    prepare: (tree) => () => api.pca(api.tipKernel(tree)),
  },
  {
    name: "gram",
    command: "gram @newick",
    prepare: (tree) => () => api.gram(api.tipKernel(tree)),
    ...simulated,
    sizes: [100, 1000],
  },
  {
    name: "cca",
    command: "cca @newick --metadata @table --traits mass --seed 1",
    prepare: async (tree, given) => {
      const traits = await api.traitKernel(tree, await metadataOf(tree, given), ["mass"]);
      return () => api.cca(api.tipKernel(tree), traits, { seed: 1 });
    },
    ...simulated,
    sizes: [100, 1000, 1e4],
  },
  {
    name: "svm",
    command: "svm @newick --metadata @table --label diet --seed 1",
    prepare: async (tree, given) => {
      const tips = api.tipKernel(tree);
      const labels = api.labelsOf(tips, await metadataOf(tree, given), { column: "diet" });
      return () => api.svm(tips, labels, { seed: 1 });
    },
    ...simulated,
  },
];
