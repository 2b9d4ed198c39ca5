// A tree small enough to enumerate, and its answers worked out from the definitions.
import { readMetadata, readTree } from "../../lib/api/index.js";

export const newick =
  "(((Alba:1,Brevis:2)Inner:0.5,Cato:3.25)North:1.5,(Dune:0.75,Ebro:4,Fulva_rubra:2.5)South:2,Gala:5)Life;";
export const table = `name,region,mass
Alba,north,1
Brevis,north,2
Cato,north,0.5
Dune,south,4
Ebro,south,1
Fulva rubra,south,3
Gala,east,1
`;
export const tree = await readTree(newick);
export const metadata = await readMetadata(tree, table);
export const names = ["Alba", "Brevis", "Cato", "Dune", "Ebro", "Fulva_rubra", "Gala"];
export const masses = [1, 2, 0.5, 4, 1, 3, 1];
export const tips = [...names.keys()];

/** Each branch as its length and the tips below it. */
const branches = [
  ...[1, 2, 3.25, 0.75, 4, 2.5, 5].map((length, tip) => [length, [tip]]),
  [0.5, [0, 1]],
  [1.5, [0, 1, 2]],
  [2, [3, 4, 5]],
];

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

const branchesWhere = (set, test) =>
  branches.filter(([, below]) => test(set.filter((tip) => below.includes(tip)).length));
const lengthWhere = (set, test) => sum(branchesWhere(set, test).map(([length]) => length));

export const pd = (set) => lengthWhere(set, (below) => below > 0 && below < set.length);
export const rootedPd = (set) => lengthWhere(set, (below) => below > 0);
export const distances = (set) => tips.map((tip) => Math.min(...set.map((to) => pd([tip, to]))));

function determinant([first, ...rest]) {
  if (!first) return 1;
  const minor = (column) => determinant(rest.map((row) => row.toSpliced(column, 1)));
  return sum(first.map((entry, column) => (-1) ** column * entry * minor(column)));
}

const ancestors = (a, b) => 1 + branchesWhere([a, b], (below) => below === 2).length;
const lengths = (a, b) => lengthWhere([a, b], (below) => below === 2);
const determinantOf = (entry, set) => determinant(set.map((a) => set.map((b) => entry(a, b))));

export const determinants = {
  ancestors: (set) => determinantOf(ancestors, set),
  normalized: (set) =>
    determinantOf((a, b) => ancestors(a, b) / Math.sqrt(ancestors(a, a) * ancestors(b, b)), set),
  lengths: (set) => determinantOf(lengths, set),
  // The shared lengths of the others, in the tree rooted at one member.
  unrooted: ([root, ...others]) =>
    determinantOf((a, b) => (pd([root, a]) + pd([root, b]) - pd([a, b])) / 2, others),
};

export function setsOf(size) {
  const masks = Array.from({ length: 2 ** tips.length }, (_, mask) => mask);
  return masks
    .map((mask) => tips.filter((tip) => (mask >> tip) & 1))
    .filter((set) => set.length === size);
}

/** Each tip's chance, where a set's is in proportion to `weightOf` it. */
export function chancesUnder(sets, weightOf) {
  const total = sum(sets.map(weightOf));
  return tips.map((tip) => sum(sets.filter((set) => set.includes(tip)).map(weightOf)) / total);
}
