// Seeded Newick trees of five shapes, at any size.

/** Uniform numbers in (0, 1), from a Weyl sequence and a 32-bit mixer. */
function generator(seed) {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return (((bits ^ (bits >>> 15)) >>> 0) + 0.5) / 2 ** 32;
  };
}

const exponential = (random) => -Math.log(random());
const oneOf = (random, choices) => choices[Math.floor(random() * choices.length)];

// Each shape calls add(parent, length) for every node but the root, which is 0.
const growers = {
  /** Polytomies and single-child nodes, no lengths, at most 37 deep. */
  taxonomy(tips, random, add) {
    for (const todo = [[0, tips, 0]]; todo.length > 0; ) {
      const [node, size, depth] = todo.pop();
      if (depth === 36 || size <= 8 || (size < 20000 && random() < 1.9 / size ** 0.55)) {
        for (let tip = 0; tip < size; tip++) add(node);
        continue;
      }
      const length = oneOf(random, [1, 2, 2, 3, 4, 6]);
      const shares = Array.from({ length }, () => exponential(random) ** 2.5);
      const total = shares.reduce((sum, share) => sum + share);
      const sizes = shares.map((share) => Math.floor((size * share) / total));
      sizes[0] += size - sizes.reduce((sum, part) => sum + part);
      for (const part of sizes) if (part > 0) todo.push([add(node), part, depth + 1]);
    }
  },
  /** Binary and ultrametric. */
  yule(tips, random, add, lengths) {
    const alive = [0];
    let now = 0;
    // Until a lineage ends, its length holds its time of birth.
    for (lengths[0] = 0; alive.length < tips; now += exponential(random) / alive.length) {
      const slot = Math.floor(random() * alive.length);
      const node = alive[slot];
      lengths[node] = now - lengths[node];
      alive[slot] = add(node, now);
      alive.push(add(node, now));
    }
    for (const node of alive) lengths[node] = now - lengths[node];
  },
  /** Deep and lopsided, with whole lengths that are mostly zero. */
  outbreak(tips, random, add) {
    const hubs = [0];
    for (let tip = 0; tip < tips; tip++) {
      let hub = hubs.at(-1 - (Math.floor(400 * exponential(random)) % hubs.length));
      if (tip > 0 && random() < 0.2) {
        hub = add(hub, oneOf(random, [1, 1, 1, 2, 3]));
        hubs.push(hub);
      }
      add(hub, oneOf(random, [0, 0, 0, 1, 2]));
    }
  },
  /** As deep as it is wide. */
  caterpillar(tips, random, add) {
    for (let spine = 0, tip = 1; tip < tips; tip++) {
      add(spine, exponential(random));
      spine = add(spine, exponential(random));
    }
  },
  star(tips, random, add) {
    for (let tip = 0; tip < tips; tip++) add(0, exponential(random));
  },
};

export const shapes = Object.keys(growers);

/** The Newick text, as bytes. */
export function makeTree(shape, tips, seed = 1) {
  const [parents, firstChild, lastChild, nextSibling, lengths] = [[-1], [0], [0], [0], [undefined]];
  const add = (parent, length) => {
    const node = parents.push(parent) - 1;
    for (const links of [firstChild, lastChild, nextSibling]) links.push(0);
    lengths.push(length);
    if (firstChild[parent]) nextSibling[lastChild[parent]] = node;
    else firstChild[parent] = node;
    lastChild[parent] = node;
    return node;
  };
  growers[shape](tips, generator(seed), add, lengths);

  const lengthOf = (node) => (node ? `:${Number(lengths[node].toPrecision(6))}` : "");
  const hasLengths = shape !== "taxonomy";
  const chunks = [];
  let text = "";
  for (let node = 0; ; node = nextSibling[node]) {
    for (; firstChild[node]; node = firstChild[node]) text += "(";
    text += `Species_${node}${hasLengths ? lengthOf(node) : ""}`;
    while (node && !nextSibling[node]) {
      node = parents[node];
      text += `)${hasLengths ? lengthOf(node) : `Clade_${node}`}`;
    }
    if (!node) return Buffer.concat([...chunks, Buffer.from(`${text};\n`)]);
    text += ",";
    if (text.length > 1 << 16) {
      chunks.push(Buffer.from(text));
      text = "";
    }
  }
}
