// Simulated sequences, for the benchmarks and tests.

/** The same numbers for a seed (mulberry32). */
function generator(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

/**
 * DNA in FASTA, named s0, s1 and so on. Each descends from an earlier one, with about `change` of
 * its bases drawn anew. Unless `aligned`, each loses a few bases at its start.
 */
export function simulatedFasta(count, size, { change = 0.02, aligned = true, seed = 1 } = {}) {
  const random = generator(seed);
  const base = () => "ACGT".charCodeAt(4 * random());
  const rows = [Buffer.alloc(size).map(base)];
  while (rows.length < count) {
    const row = Buffer.from(rows[Math.floor(random() * rows.length)]);
    for (let left = 2 * change * size * random(); left > 0; left -= 1) {
      row[Math.floor(random() * size)] = base();
    }
    rows.push(row);
  }
  const cut = (row) => (aligned ? row : row.subarray(Math.floor(20 * random())));
  return Buffer.concat(
    rows.flatMap((row, at) => [Buffer.from(`>s${at}\n`), cut(row), Buffer.of(10)]),
  );
}
