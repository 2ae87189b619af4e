/** In the order in which they are synced. Each is also the name of the mirror's table in config.toml. */
export const MIRROR_NAMES = ["cve", "osv", "kb"] as const;
export type MirrorName = (typeof MIRROR_NAMES)[number];
