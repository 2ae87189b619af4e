/** How far a figure from a sample of cases can be trusted. Every interval is a 95% confidence interval. */

const Z = 1.96;

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** For a share of cases. Wilson's interval, which stays sensible near none and near all. */
export function shareInterval(share: number, cases: number): [number, number] {
  const weight = Z ** 2 / cases;
  const centre = (share + weight / 2) / (1 + weight);
  const margin = (Z * Math.sqrt((share * (1 - share) + weight / 4) / cases)) / (1 + weight);
  return [Math.max(0, centre - margin), Math.min(1, centre + margin)];
}

/** For a mean, from its standard error. */
export function meanInterval(values: readonly number[]): [number, number] {
  const centre = mean(values);
  const margin = Z * Math.sqrt(mean(values.map((value) => (value - centre) ** 2)) / (values.length - 1));
  return [centre - margin, centre + margin];
}

export function describeInterval([low, high]: readonly [number, number]): string {
  return `95% interval ${low.toFixed(2)} to ${high.toFixed(2)}`;
}
