import { folded } from "../../core/text.ts";

const COMPANY_SUFFIX =
  /(?:[\s,_]+(?:inc|corp|corporation|incorporated|ltd|llc|gmbh|ag|se|co|limited|software foundation|foundation|project)\.?)+$/;

/** What issuers write when they have no name to give. */
const NO_NAME = new Set(["", "na", "unknown", "unspecified", "none"]);

/** Letters and digits alone, so that NVD's `red_hat` and `redhat` meet an issuer's "Red Hat, Inc.". Empty for no name. */
export function vendorKey(vendor: string): string {
  return nameKey(vendor.toLowerCase().trim().replace(COMPANY_SUFFIX, ""));
}

/** Without the vendor's name in front, so that "Apache HTTP Server" meets `http_server`. */
export function productKey(product: string, vendor: string): string {
  const key = nameKey(product);
  const words = product.trim().split(/[\s_]+/);
  for (let count = 1; count < Math.min(words.length, 4); count++) {
    if (nameKey(words.slice(0, count).join("")) === vendor) return key.slice(vendor.length) || key;
  }
  return key;
}

export function nameKey(name: string): string {
  // Most names come from CPEs, for which folding is needless and slow.
  const key = /^[ -*,-~]*$/.test(name)
    ? name.toLowerCase().replace(/[^a-z\d]/g, "")
    : folded(name)
        .replaceAll("+", "plus")
        .replace(/[^\p{L}\p{N}]/gu, "");
  return NO_NAME.has(key) ? "" : key;
}

/** 79 of "CWE-79", however it was typed. */
export function cweNumber(id: string): number {
  return Number(id.replace(/\D/g, ""));
}
