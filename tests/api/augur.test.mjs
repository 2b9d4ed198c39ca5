// The groups' counts against `augur filter`, on public tables that are not part of the repository.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as api from "../../lib/api/index.js";
import { findProgram } from "../../wasm/toolchain/shell.mjs";
import { fromRoot, linesOf, output, scratch, scratchFile } from "./support.mjs";

const folder = fromRoot("../shared/real");
const augur = findProgram(["augur"]);
const skip = !(augur && existsSync(folder)) && "it needs augur and the public files";

for (const [treeName, tableName, minDate] of [
  ["zika.nwk", "zika.metadata.csv", "2015-06-01"],
  ["sarscov2_usher.nwk", "sarscov2_usher.meta.tsv.gz", "2020-03-15"],
]) {
  test(`two for each country and month are as many as augur takes: ${treeName}`, {
    skip,
  }, async () => {
    const [treePath, tablePath] = [treeName, tableName].map((name) => join(folder, name));
    const tree = await api.readTree(readFileSync(treePath));
    const metadata = await api.readMetadata(tree, readFileSync(tablePath));
    const names = api.tipNames(tree);
    const [dates, countries] = ["date", "country"].map((name) => api.textColumn(metadata, name));
    // augur knows no tree, and wants a column called strain.
    const rows = names.map((name, tip) => [name, dates[tip], countries[tip]].join("\t"));
    const table = scratchFile("augur.tsv", ["strain\tdate\tcountry", ...rows].join("\n"));
    const shared = ["--min-date", minDate, "--group-by", "country", "year", "month"];
    const strains = join(scratch, "strains.txt");
    const theirs = ["--metadata", table, "--sequences-per-group", "2", "--output-strains", strains];
    assert.equal(spawnSync(augur, ["filter", ...shared, ...theirs]).status, 0);
    const ours = output([
      "sample",
      treePath,
      ...shared,
      "--metadata",
      tablePath,
      "--max-per-group",
      "2",
    ]);

    // Tips that lack a country or a month are one group here, and are dropped or split by augur.
    const groupsOf = (list) =>
      linesOf(list)
        .map((name) => names.indexOf(name))
        .map((tip) => `${dates[tip].slice(0, 7)} ${countries[tip]}`)
        .filter((group) => /^\d{4}-\d\d [^?]/.test(group))
        .sort();
    assert.ok(groupsOf(ours).length > 30);
    assert.deepEqual(groupsOf(ours), groupsOf(readFileSync(strains, "utf8")));
  });
}
