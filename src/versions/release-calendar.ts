/**
 * Whether a release could be one that is tracked today, by its distribution's own rhythm: it has come out, and is not
 * from before OSV's records begin. This is the fallback where the records themselves show nothing.
 */
export function mayBeCurrent(distribution: string, release: string, now: Date): boolean {
  const year = now.getUTCFullYear() + now.getUTCMonth() / 12;
  const [, first, second = 0] = /(\d+)(?:\.(\d+))?/.exec(release) ?? [];
  const [major, minor] = [Number(first), Number(second)];
  switch (distribution) {
    case "Debian":
      // One every two years, each tracked from the release of the one before.
      return major >= 11 && 2023.5 + 2 * (major - 13) <= year;
    case "Alpine":
      return major === 3 && minor >= 2 && 2024.3 + (minor - 20) / 2 <= year;
    case "Ubuntu": {
      const age = year - (2000 + major + (minor - 1) / 12);
      const isSupported = release.endsWith("LTS") ? major >= 14 : age <= 0.75;
      return [4, 10].includes(minor) && age >= 0 && isSupported;
    }
    default:
      // Red Hat and its rebuilds: one every three years.
      return major >= (distribution === "Red Hat" ? 5 : 8) && 2022.3 + 3 * (major - 9) <= year;
  }
}
