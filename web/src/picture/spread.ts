/** Moves ascending shares as little as possible, so that they lie `gap` apart between 0 and 1. */
export function spread(shares: number[], gap: number): number[] {
  // With the gaps taken out this is isotonic regression: neighbours out of order are pooled.
  const pools: { sum: number; count: number }[] = [];
  for (const [place, share] of shares.entries()) {
    const pool = { sum: share - place * gap, count: 1 };
    for (
      let last = pools.at(-1);
      last && last.sum / last.count > pool.sum / pool.count;
      last = pools.at(-1)
    ) {
      pool.sum += last.sum;
      pool.count += last.count;
      pools.pop();
    }
    pools.push(pool);
  }
  const highest = 1 - (shares.length - 1) * gap;
  return pools
    .flatMap(({ sum, count }) =>
      Array<number>(count).fill(Math.max(0, Math.min(highest, sum / count))),
    )
    .map((start, place) => start + place * gap);
}
