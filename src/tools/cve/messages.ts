import { defineMessages } from "../../core/message.ts";

export const messages = defineMessages("cve_lookup", {
  stands_for: ({ name, id }: { name: string; id: string }) => `${name} stands for ${id}.`,
  several_cves: ({ name, ids, more }: { name: string; ids: string[]; more: number }) =>
    `${name} stands for several CVEs: ${ids.join(", ")}${more > 0 ? ` and ${more} more` : ""}. Look up each by its id.`,
  advisory_without_cve: ({ id }: { id: string }) =>
    `The OSV mirror gives no CVE for the advisory ${id}. ${howToOpen(id)}`,
  advisory_not_mirrored: ({ id }: { id: string }) =>
    `${id} is not a CVE id but an advisory's, and the OSV mirror does not have it, so its CVE is unknown. ${howToOpen(id)}`,
});

function howToOpen(id: string): string {
  return `Open it by that id with "vigia advisory ${id}", GET /v1/advisories/${id} or the id argument of the advisory tool.`;
}
