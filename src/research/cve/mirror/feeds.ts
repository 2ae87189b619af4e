import { DAY_MS } from "../../../core/limits.ts";

/** The sources that the mirror loads, each with a folder of this name in a copy. */
export const CVE_FEEDS = ["nvd", "epss", "kev"] as const;

/**
 * How long each may publish nothing new. NVD and EPSS change daily, and an outage can last a long weekend. KEV changes
 * only on US working days, and rests over the holidays.
 */
export const QUIET_MS = { nvd: 3 * DAY_MS, epss: 3 * DAY_MS, kev: 14 * DAY_MS };
