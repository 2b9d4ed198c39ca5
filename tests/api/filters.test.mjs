// Who takes part, groups, context and preference, and what the result says of them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as api from "#api";
import {
  assertClose,
  assertRefusal,
  cli,
  linesOf,
  output,
  scratch,
  scratchFile,
} from "./support.mjs";

const newick =
  "((((a:1,b:1):1,(c:1,d:2):1)Mammals:2,(e:3,f:1):2):1,((g:1,h:1.5):2,(i:1,(j:0.5,k:0.5):1):1):2,l:6);";
const table = `name,country,date,complete,host
a,Peru,2020-03-01,99%,cow
b,Peru,2020-03-20,80%,pig
c,Peru,2020-03-XX,95%,cow
d,Peru,2020-04-02,NA,bat
e,Laos,2021-12-31,91%,cow
f,Laos,2021,70%,
g,Chad,2022-01-01,100%,pig
h,Chad,2020-06,90%,Cow
i,NA,2020-03-05,85%,bat
j,,?,60%,bat
`;
const tree = await api.readTree(newick);
const metadata = await api.readMetadata(tree, table);
const files = [
  "sample",
  scratchFile("outbreak.nwk", newick),
  "--metadata",
  scratchFile("outbreak.csv", table),
];
const namesOf = (tips) => api.tipNames(tree, tips).join("");
const pick = (request) => api.sample(tree, { seed: 1, metadata, ...request });
const picked = (request) => pick(request).draws[0].tips.join("");
const paragraph = (settings) =>
  api.methodsParagraph({ tree, metadata, settings, result: pick(settings) });
const countsOf = (result) =>
  Object.fromEntries(result.facts.groups.map(({ name, picks }) => [name, picks]));
const list = (name, tips) => scratchFile(name, [...tips].join("\n"));

/** Each tip is its own group, so the command picks all that take part. */
const passing = (...args) =>
  linesOf(output([...files, "--group-by", "name", "--max-per-group", "2", ...args])).join("");

test("a filter leaves the tips that pass, and a tip without the value fails", () => {
  for (const [args, tips] of [
    [["--where", "complete >= 90"], "acegh"],
    [["--where", "complete<80%"], "fj"],
    [["--where", "complete = 100.0"], "g"],
    [["--where", "host=cow"], "aceh"],
    [["--where", "host != cow"], "bdgij"],
    [["--where", "host in pig, bat", "--where", "country not in Chad,Laos"], "bd"],
    [["--where", "date > 2021"], "g"],
    [["--where", "year = 2021"], "ef"],
    [["--min-date", "2020-03-15"], "bcdefgh"],
    [["--max-date", "2021"], "abcdefhi"],
    [["--min-date", "2020.4", "--max-date", "2021-06"], "fh"],
    [["--only", list("only.txt", "bdgx"), "--where", "country=Peru"], "bd"],
  ]) {
    assert.equal(passing(...args), tips, args.join(" "));
  }
  const where = [{ column: "country", value: "Peru" }];
  assert.deepEqual(api.filterCounts(tree, { metadata, where, minDate: "2020-03-10" }), [
    { rule: 'whose "country" is "Peru"', left: 4 },
    { rule: 'whose "date" is 2020-03-10 or later', left: 3 },
  ]);
});

test("a filter that cannot be meant is refused", () => {
  for (const [args, message] of [
    [["--where", "hots=cow"], /no column called "hots"/],
    [["--where", "host=cows"], /leave no tip: no tip has "cows".*values are "cow"/],
    [["--where", "complete > high"], /"high" cannot be compared with the column "complete"/],
    [["--where", "host > 3"], /not a number/],
    [["--min-date", "03/04/2020"], /Give a date such as/],
    [["--min-date", "2022", "--max-date", "2020"], /leave no tip/],
  ]) {
    assertRefusal([...files, "-k", "1", ...args], message);
  }
});

test("filtered tips leave the scores, excluded ones stay, and kept ones override both", () => {
  const where = [{ column: "country", value: "Chad" }];
  assertClose(api.score(tree, ["g"], { metadata, where }).meanDistance, 2.5 / 2);
  assert.equal(picked({ k: 3, where, keep: { names: ["l"] } }), "ghl");
  const request = { k: 9, exclude: { clades: ["Mammals"] }, keep: { names: ["b"] } };
  const { draws, facts } = pick(request);
  assert.deepEqual([draws[0].tips.join(""), facts.excluded, facts.keptAnyway], ["befghijkl", 3, 1]);
  assert.ok(draws[0].meanDistance > 0);
});

test("groups combine columns and periods, and a maximum without k implies k", () => {
  const result = pick({ groupBy: ["country", "month"], maxPerGroup: 2 });
  assert.deepEqual(countsOf(result), {
    "Peru / 2020-03": 2,
    "Peru / 2020-04": 1,
    "Laos / 2021-12": 1,
    "Chad / 2022-01": 1,
    "Chad / 2020-06": 1,
    "(missing)": 2,
  });
  assert.equal(result.k, 8);
  const sizeOf = (args) => linesOf(output(args)).length;
  const limit = ["--max-per-group", "2"];
  assert.equal(sizeOf([...files, "--group-by", "country", "month", ...limit]), 8);
  assert.equal(sizeOf([...files, "--group-by", "country", "--group-by", "month", ...limit]), 8);
  assert.equal(
    sizeOf(["sample", ...files.slice(2), ...limit, "--group-by", "country", files[1]]),
    8,
  );
  const kept = pick({ groupBy: "country", maxPerGroup: 1, keep: { names: ["a", "b"] } });
  assert.deepEqual(countsOf(kept), { Peru: 2, Laos: 1, Chad: 1, "(missing)": 1 });
});

test("tips without a value are bound by the maximum, and owed no minimum", () => {
  const request = { groupBy: "country", draws: 200 };
  const missingIn = ({ draws }) =>
    new Set(draws.map(({ tips }) => tips.filter((tip) => tip >= "i").length));
  assert.deepEqual(missingIn(pick({ ...request, k: 3, minPerGroup: 1 })), new Set([0]));
  assert.deepEqual(missingIn(pick({ ...request, k: 3, maxPerGroup: 1 })), new Set([0, 1]));
});

test("shares always add up to k, and hand on what a group cannot take", () => {
  const request = { groupBy: "country", where: [{ column: "country", op: "!=", value: "Fiji" }] };
  for (const [k, shares, counts] of [
    [6, "even", { Peru: 2, Laos: 2, Chad: 2 }],
    [7, "even", { Peru: 3, Laos: 2, Chad: 2 }],
    [4, "size", { Peru: 2, Laos: 1, Chad: 1 }],
    [5, { Peru: 1, Laos: 8, default: 0 }, { Peru: 3, Laos: 2, Chad: 0 }],
  ]) {
    for (const method of ["spread", "max-pd", "medoids"]) {
      assert.deepEqual(countsOf(pick({ ...request, k, shares, method })), counts);
    }
  }
  assert.deepEqual(
    Object.values(countsOf(pick({ ...request, k: 2, shares: "even" }))).sort(),
    [0, 1, 1],
  );
  const targets = scratchFile("shares.tsv", "country\tweight\nPeru\t3\nLaos\t1\nChad\t0\n");
  const result = JSON.parse(
    output([...files, "-k", "4", "--group-by", "country", "--shares", targets, "--json"]),
  );
  assert.deepEqual(countsOf(result), { Peru: 3, Laos: 1, Chad: 0, "(missing)": 0 });
  assert.throws(() => pick({ ...request, k: 2, shares: { Peru: 1 } }), { code: "share-missing" });
});

test("focal tips come with their nearest relatives, and the method fills the rest", () => {
  const focal = { names: ["a", "j"] };
  assert.equal(picked({ focal, context: 2 }), "abcijk");
  assert.equal(picked({ focal, context: 2, contextWithin: 2 }), "abjk");
  assert.equal(picked({ focal, context: 1, exclude: { names: ["b"] } }), "acjk");
  assert.equal(picked({ focal, context: 1, extra: 1, method: "max-pd" }), "abjkl");
  assert.equal(picked({ focal, context: 1, k: 5, method: "max-pd" }), "abjkl");
  assert.throws(() => pick({ k: 2, context: 1 }), { code: "option-needs" });
});

test("each pick gives way to the best tip that it stands for, within its group", () => {
  const plain = pick({ k: 3, method: "medoids" }).draws[0].indices;
  const { nearest } = api.nearestPicks(tree, plain);
  const complete = api.numberColumn(metadata, "complete");
  const bestFor = (chosen) =>
    [...nearest.keys()]
      .filter((tip) => nearest[tip] === chosen)
      .sort((a, b) => (complete[b] || 0) - (complete[a] || 0))[0];
  const result = pick({ k: 3, method: "medoids", prefer: "complete" });
  assert.equal(result.draws[0].tips.join(""), namesOf(plain.map(bestFor).sort()));
  assert.ok(result.facts.gaveWay > 0 && result.optimality === undefined);
  assert.equal(picked({ k: 1, prefer: "complete", preferLowest: true }), "j");
  const grouped = pick({ groupBy: "host", maxPerGroup: 1, prefer: "date" });
  assert.ok(Object.values(countsOf(grouped)).every((count) => count === 1));
});

test("a missing weight is the column's median", () => {
  const chances = (more) =>
    api.probabilities(tree, { k: 2, metadata, weight: "complete", ...more });
  assert.deepEqual(chances(), chances({ missingWeight: 90 }));
  assert.notDeepEqual(chances(), chances({ missingWeight: 1 }));
});

test("the reasons name why each tip is in or out", () => {
  const path = join(scratch, "reasons.tsv");
  const rules = ["--where", "host != pig", "--min-date", "2020-03-02", "--exclude-pattern", "e"];
  const groups = ["--group-by", "country", "--max-per-group", "1", "--method", "max-pd"];
  output([...files, ...rules, ...groups, "--keep", list("keep.txt", "l"), "--out-reasons", path]);
  const rows = linesOf(readFileSync(path, "utf8")).map((line) => line.split("\t"));
  const reasons = Object.fromEntries(rows.map(([tip, ...rest]) => [tip, rest.join(" ")]));
  assert.equal(rows.length, 13);
  assert.match(reasons.a, /^out .*filtered out.*date.*2020-03-02 or later/);
  assert.match(reasons.b, /^out .*filtered out.*host.* is not .*pig/);
  assert.match(reasons.c, /^out not picked, and its group has as many/);
  assert.deepEqual(
    [reasons.d, reasons.e, reasons.l],
    ["in picked by max-pd", "out excluded", "in kept"],
  );
});

test("the methods paragraph is true of the picks, and needs only the tree", () => {
  assert.match(
    paragraph({ k: 9, groupBy: "country", minPerGroup: 3 }),
    /minimum was 3 from each group, but 2 groups had fewer tips/,
  );
  assert.match(
    paragraph({ k: 6, groupBy: "country", minPerGroup: 2 }),
    /held at least 2 from each group/,
  );
  const excluding = paragraph({ k: 2, exclude: { names: ["a", "nobody"], clades: [13] } });
  assert.match(
    excluding,
    /3 tips could not be selected: 1 tip listed by name and the smallest clade that holds "g" and "h"/,
  );
  assert.match(paragraph({ k: 3, method: "max-det" }), /random seed was 1\./);
  assert.doesNotMatch(paragraph({ k: 3, method: "max-pd" }), /seed/);
  assert.doesNotMatch(cli([...files, "-k", "3", "--method", "max-pd"]).stderr, /seed/);
});

test("no option that is given twice is dropped", () => {
  for (const args of [
    ["-k", "2", "-k", "3"],
    ["-k", "2", "--weight", "a", "--weight", "b"],
    ["-k", "2", ...files.slice(2)],
  ]) {
    assertRefusal([...files, ...args], /is given twice/, { status: 2 });
  }
});

test("errors carry a code and fields", () => {
  for (const [request, code, fields] of [
    [{ k: 13 }, "k-too-large", { k: 13, most: 12 }],
    [
      { k: 2, method: "max-pd", weight: "complete" },
      "method-cannot-use",
      { method: "max-pd", option: "weight" },
    ],
    [{ k: "2" }, "bad-option", { option: "k" }],
    [
      { k: 2, where: [{ column: "host", is: "cow", value: "" }] },
      "unknown-option",
      { option: "where.0.is" },
    ],
  ]) {
    assert.throws(() => pick(request), { code, fields });
  }
});
