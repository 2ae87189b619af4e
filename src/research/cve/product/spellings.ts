import { vendorKey } from "../names.ts";

/** People leave these off a vendor's name, and the feeds disagree on them: "Palo Alto" is `paloaltonetworks`. */
const VENDOR_ENDINGS = [
  ...["networks", "systems", "software", "technologies", "technology", "labs", "lab", "security", "group"],
  ...["electric", "electronics", "automation", "communications", "solutions", "corp"],
];

const SAME_VENDORS = [
  ["microsoft", "ms"],
  ["hp", "hpe", "hewlettpackard", "hewlettpackardhp", "hewlettpackardenterprise", "hewlettpackardenterprisehpe"],
  ["isc", "internetsystemsconsortium"],
  ["zoho", "manageengine"],
  ["ubiquiti", "ui", "ubnt"],
  ["citrix", "netscaler"],
  ["sun", "sunmicro"],
  ["checkpoint", "checkpointsoftware"],
  ["amazon", "aws", "amazonwebservices"],
];

/** NVD files one product as `x` in one year and as `x_firmware` in the next. */
const PRODUCT_ENDINGS = ["firmware", "software", "server", "cms"];

/** The keys under which the mirror may hold a vendor, starting with the one that was typed. */
export function vendorSpellings(typed: string): string[] {
  const key = vendorKey(typed) || typed;
  const stem = withoutEnding(key, VENDOR_ENDINGS);
  const stems = SAME_VENDORS.find((names) => names.includes(stem)) ?? [stem];
  return [...new Set([key, ...stems.flatMap((name) => withEndings(name, VENDOR_ENDINGS))])];
}

/** The keys under which one vendor's product may be held, starting with `key`. */
export function productSpellings(key: string): string[] {
  return [...new Set([key, ...withEndings(productStem(key), PRODUCT_ENDINGS)])];
}

export function productStem(key: string): string {
  return withoutEnding(key, PRODUCT_ENDINGS);
}

function withoutEnding(key: string, endings: readonly string[]): string {
  const ending = endings.find((each) => key.endsWith(each) && key.length >= each.length + 2);
  return ending ? key.slice(0, -ending.length) : key;
}

function withEndings(stem: string, endings: readonly string[]): string[] {
  return [stem, ...endings.map((ending) => stem + ending)];
}
