import { defineMessages } from "../../core/message.ts";

export const messages = defineMessages("cve_lookup", {
  stands_for: ({ name, id }: { name: string; id: string }) => `${name} stands for ${id}.`,
  several_cves: ({ name, ids, more }: { name: string; ids: string[]; more: number }) =>
    `${name} stands for several CVEs: ${ids.join(", ")}${more > 0 ? ` and ${more} more` : ""}. Look up each by its id.`,
  advisory_without_cve: ({ id }: { id: string }) =>
    `The OSV mirror gives no CVE for the advisory ${id}. ${howToOpen(id)}`,
  advisory_not_mirrored: ({ id }: { id: string }) =>
    `${id} is not a CVE id but an advisory's, and the OSV mirror does not have it, so its CVE is unknown. ${howToOpen(id)}`,
  advisory_of: ({ id, ids, more }: { id: string; ids: string[]; more: number }) =>
    `${id} is an advisory about ${ids.join(", ")}${more > 0 ? ` and ${more} more` : ""}.`,
  no_cve_known: ({ id, is_mirrored }: { id: string; is_mirrored: boolean }) =>
    `${id} is an advisory's id, and the OSV mirror ${is_mirrored ? "gives no CVE for it" : "does not have it"}.`,
  open_advisory: ({ id }: { id: string }) => howToOpen(id),
});

function howToOpen(id: string): string {
  return `Open it by that id with "vigia advisory ${id}", GET /v1/advisories/${id} or the id argument of the advisory tool.`;
}
