/**
 * A second reading of NVD's configurations, which shares no code with the product. It knows only versions made of
 * numbers, and takes each field at its word.
 */

const isNumeric = (version) => /^\d{1,3}(\.\d{1,9})+$/.test(version);

const LIMITS = {
  versionStartIncluding: (order) => order >= 0,
  versionStartExcluding: (order) => order > 0,
  versionEndIncluding: (order) => order <= 0,
  versionEndExcluding: (order) => order < 0,
};

/** "vendor:product" to a map from CVE id to that product's vulnerable matches. */
export function matchesByProduct(records) {
  const products = new Map();
  for (const { id, configurations = [] } of records) {
    const nodes = configurations.flatMap(({ nodes = [] }) => nodes).filter(({ negate }) => !negate);
    for (const match of nodes.flatMap(({ cpeMatch = [] }) => cpeMatch).filter(({ vulnerable }) => vulnerable)) {
      const [, , , vendor, product, version, update] = match.criteria.split(/(?<!\\):/);
      const limits = Object.keys(LIMITS).flatMap((name) => (match[name] ? [[name, match[name]]] : []));
      const name = `${vendor}:${product}`;
      if (!products.has(name)) products.set(name, new Map());
      const byId = products.get(name);
      if (!byId.has(id)) byId.set(id, []);
      byId.get(id).push({ version, update, limits });
    }
  }
  return products;
}

export function versionsIn(matches) {
  return matches.flatMap(({ version, limits }) => [version, ...limits.map(([, limit]) => limit)]).filter(isNumeric);
}

/** Undefined where it takes more than numbers to say. */
export function naivelyAffects(matches, asked) {
  const results = matches.map(({ version, update, limits }) => {
    if (update !== "*" && update !== "-") return undefined;
    if (limits.length === 0) return version === "*" || (isNumeric(version) ? compare(asked, version) === 0 : undefined);
    if (!limits.every(([, limit]) => isNumeric(limit))) return undefined;
    return limits.every(([name, limit]) => LIMITS[name](compare(asked, limit)));
  });
  return results.includes(true) || (results.includes(undefined) ? undefined : false);
}

function compare(a, b) {
  const [left, right] = [a.split(".").map(Number), b.split(".").map(Number)];
  for (let at = 0; at < Math.max(left.length, right.length); at++) {
    if ((left[at] ?? 0) !== (right[at] ?? 0)) return (left[at] ?? 0) - (right[at] ?? 0);
  }
  return 0;
}
