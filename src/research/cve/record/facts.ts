import { nameKey } from "../names.ts";
import type { Affected, CveFacts } from "../schema.ts";

/** The steps that NVD's records and the CVE Program's have in common. */

export interface Localised {
  lang?: string;
  value?: string;
}

export function englishText(texts: readonly Localised[] = []): string {
  const text = texts.find(({ lang }) => lang?.toLowerCase().startsWith("en")) ?? texts[0];
  return (text?.value ?? "").replaceAll("\0", "").replaceAll("\r\n", "\n").trim();
}

/** These feeds write UTC, mostly without saying so, and `Date` would read that as local time. */
export function utcTime(time: string): string {
  if (/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}$/.test(time)) return `${time}Z`;
  return new Date(/T[\d:.]+$/.test(time) ? `${time}Z` : time).toISOString();
}

/** A URL is listed once for each organisation that gave it. */
export function mergeReferences(listed: readonly { url?: string; tags?: string[] }[] = []): CveFacts["references"] {
  const tagsByUrl = new Map<string, string[]>();
  for (const { url, tags = [] } of listed) {
    if (typeof url !== "string") continue;
    const known = tagsByUrl.get(url);
    tagsByUrl.set(url, known ? [...new Set([...known, ...tags])] : tags);
  }
  return Array.from(tagsByUrl, ([url, tags]) => ({ url, tags }));
}

/** "NVD-CWE-noinfo" and "NVD-CWE-Other" are placeholders. */
export function realCwes(ids: readonly (string | undefined)[]): string[] {
  return [...new Set(ids.filter((id): id is string => /^CWE-\d+$/.test(id ?? "")))];
}

export function ssvcOf(options: readonly Record<string, string>[] | undefined): CveFacts["ssvc"] {
  const points = (options ?? []).flatMap((option) => Object.entries(option));
  const snakeCase = (name: string): string => name.replace(/(?<=[a-z]) ?(?=[A-Z])/g, "_").toLowerCase();
  return points.length > 0 ? Object.fromEntries(points.map(([name, value]) => [snakeCase(name), String(value)])) : null;
}

/** Products that the description names come first: a library's record can list a hundred products that embed it. */
export function mainProductsFirst(rows: Affected[], description: string): Affected[] {
  if (rows.every(({ product }) => product === rows[0]?.product)) return rows;
  const text = description.toLowerCase().replace(/[^a-z0-9]+/g, "");
  const isNamed = new Map<string, boolean>();
  for (const { product } of rows) if (!isNamed.has(product)) isNamed.set(product, text.includes(nameKey(product)));
  return [
    ...rows.filter(({ product }) => isNamed.get(product)),
    ...rows.filter(({ product }) => !isNamed.get(product)),
  ];
}
