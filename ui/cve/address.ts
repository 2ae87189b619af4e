import { advisoryAddress } from "../advisories/address.ts";

/** The page of the CVE or advisory, if all that was typed or pasted is one id. */
export function recordAddress(typed: string | undefined): string | undefined {
  const id = /^\W*cve[\p{Pd}\s_]*(\d{4})[\p{Pd}\s_]+(\d{4,})\W*$/iu.exec(typed ?? "");
  return id ? `/cve/CVE-${id[1]}-${id[2]}` : advisoryAddress(typed ?? "");
}
