import { compareVersions } from "./ordering.ts";
import { pypi } from "./pypi.ts";

export interface Specifier {
  operator: string;
  version: string;
}

/** Whether a version meets one of PEP 440's specifiers, such as ">=1.2", "~=1.4.2" or "!=1.3.*". */
export function satisfies(version: string, { operator, version: bound }: Specifier): boolean {
  if (bound.endsWith(".*")) return isInSeries(version, releaseNumbers(bound)) === (operator === "==");
  const order = compareVersions(pypi, version.replace(/\+.*/, ""), bound);
  if (order === undefined) return false;
  if (operator === "~=") return order >= 0 && isInSeries(version, releaseNumbers(bound).slice(0, -1));
  if (operator === "!=") return order !== 0;
  return operator.includes(order < 0 ? "<" : order > 0 ? ">" : "=");
}

function isInSeries(version: string, series: readonly number[]): boolean {
  const numbers = releaseNumbers(version);
  return series.every((number, at) => number === (numbers[at] ?? 0));
}

function releaseNumbers(version: string): number[] {
  return (/\d+(\.\d+)*(?![\d!])/.exec(version)?.[0] ?? "").split(".").map(Number);
}
