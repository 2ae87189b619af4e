export interface Cpe {
  vendor: string;
  product: string;
  /** "*" is any and "-" is not applicable, here and in `update`. */
  version: string;
  update: string;
  /** The edition, target software and hardware that it names. */
  qualifiers: string[];
  /** Its `sw_edition` as written. Beside rows for "lts" or "fips", "-" is the ordinary edition. */
  edition: string;
}

/** Reads a CPE 2.3 string, in which a colon can be escaped, or a 2.2 URI. */
export function parseCpe(text: string): Cpe | undefined {
  const fields = fieldsOf(text);
  const [, vendor, product, version = "*", update = "*", edition, , ...targets] = fields;
  if (!vendor || !product) return undefined;
  const qualifiers = [edition, ...targets].filter(
    (field): field is string => !!field && field !== "*" && field !== "-",
  );
  return { vendor, product, version: version || "*", update: update || "*", qualifiers, edition: targets[0] || "*" };
}

function fieldsOf(text: string): string[] {
  if (text.startsWith("cpe:/")) {
    const decode = (field: string): string =>
      field.replace(/%([0-9a-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
    return text.slice("cpe:/".length).split(":").map(decode);
  }
  if (!text.startsWith("cpe:2.3:")) return [];
  const body = text.slice("cpe:2.3:".length);
  if (!body.includes("\\")) return body.split(":");
  return [...`${body}:`.matchAll(/((?:\\.|[^\\:])*):/g)].map(([, field = ""]) => field.replace(/\\(.)/g, "$1"));
}
