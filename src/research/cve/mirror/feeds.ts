/** The sources that the mirror loads, each with a folder of this name in a copy. */
export const CVE_FEEDS = ["nvd", "epss", "kev"] as const;
