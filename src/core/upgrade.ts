import * as z from "zod";

/** The one answer to "what do I upgrade to?", alike for a product and for a package. */
export const Upgrade = z.object({
  upgrade_to: z
    .string()
    .nullable()
    .describe("With an affected version: the lowest later fix that leaves the least open. Null if no fix is named"),
  upgrade_leaves: z.array(z.string()).describe("The ids that affect upgrade_to too, or may"),
});
export type Upgrade = z.infer<typeof Upgrade>;

export const NO_UPGRADE: Upgrade = { upgrade_to: null, upgrade_leaves: [] };

const MAX_IDS_NAMED = 5;

export function describeUpgradeTo({ upgrade_to, upgrade_leaves }: Upgrade): string | undefined {
  if (!upgrade_to) return undefined;
  if (upgrade_leaves.length === 0) return `Upgrade to ${upgrade_to}, which no known record affects.`;
  const more = upgrade_leaves.length - MAX_IDS_NAMED;
  const ids = upgrade_leaves.slice(0, MAX_IDS_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
  return `Upgrade to ${upgrade_to}. That leaves open, or does not rule out: ${ids}.`;
}
