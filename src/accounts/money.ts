/** Money is kept in whole billionths of a dollar: a price of up to three decimals a million tokens is then exact. */
const NANOS_PER_DOLLAR = 1e9;

export const toDollars = (nanos: number): number => nanos / NANOS_PER_DOLLAR;

export const toNanos = (dollars: number): number => Math.round(dollars * NANOS_PER_DOLLAR);

/** Cents, with more digits for a sum that would otherwise read as nothing. */
export function formatDollars(dollars: number): string {
  if (dollars > 0 && dollars < 0.0001) return "<$0.0001";
  return `$${dollars.toFixed(dollars > 0 && dollars < 0.1 ? 4 : 2)}`;
}
