const whole = new Intl.NumberFormat("en");
const rounded = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });

export function formatCount(count: number): string {
  return whole.format(count);
}

/** "1 tip", "1,200 tips" */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : plural}`;
}

/** Four significant digits, or all the digits before the point. */
export function formatNumber(value: number): string {
  const size = Math.abs(value);
  if (size > 0 && size < 1e-4) return value.toExponential(2);
  return (size >= 1000 ? whole.format(Math.round(value)) : rounded.format(value)).replace("-", "−");
}

export function formatPercent(share: number): string {
  const percent = 100 * share;
  return `${percent >= 10 || percent === 0 ? Math.round(percent) : Number(percent.toPrecision(2))}%`;
}
