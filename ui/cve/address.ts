/** The record's page, if all that was typed or pasted is one CVE id. */
export function recordAddress(typed: string | undefined): string | undefined {
  const id = /^\W*cve[\p{Pd}\s_]*(\d{4})[\p{Pd}\s_]+(\d{4,})\W*$/iu.exec(typed ?? "");
  return id ? `/cve/CVE-${id[1]}-${id[2]}` : undefined;
}
