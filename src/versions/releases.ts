/** The releases of each distribution as people and SBOMs write them, turned into OSV's spelling. */

const DEBIAN_CODENAMES = new Map(
  Object.entries({
    squeeze: "6.0",
    wheezy: "7",
    jessie: "8",
    stretch: "9",
    buster: "10",
    bullseye: "11",
    bookworm: "12",
    trixie: "13",
    forky: "14",
  }),
);

const UBUNTU_CODENAMES = new Map(
  Object.entries({
    trusty: "14.04",
    xenial: "16.04",
    bionic: "18.04",
    focal: "20.04",
    jammy: "22.04",
    noble: "24.04",
    oracular: "24.10",
    plucky: "25.04",
    questing: "25.10",
    resolute: "26.04",
  }),
);

/** Since Debian 7, the number after the dot is a point release, which OSV leaves out. */
export function debianRelease(typed: string): string {
  return DEBIAN_CODENAMES.get(typed.toLowerCase()) ?? typed.replace(/^([7-9]|\d\d)\.\d+$/, "$1");
}

/** "22.04:LTS", "Pro:18.04:LTS", "24.10". */
export function ubuntuRelease(typed: string): string {
  const text = typed.replace(/[a-z]+/gi, (word) => UBUNTU_CODENAMES.get(word.toLowerCase()) ?? word);
  const [, pro, number] = /^(pro\W)?(\d\d\.\d\d)(?:\.\d+)?(?:\W?lts)?$/i.exec(text) ?? [];
  if (number === undefined) return typed;
  const isLongTerm = /[02468]\.04$/.test(number);
  return `${pro ? "Pro:" : ""}${number}${isLongTerm ? ":LTS" : ""}`;
}

/** The word that a special build has in its archive's name, and in its own name or version. */
export const UBUNTU_VARIANT = /fips|realtime|bluefield/i;

/** Takes apart OSV's "22.04:LTS", "Pro:22.04:LTS" or "Pro:FIPS-updates:22.04:LTS". Undefined for another distribution's. */
export function ubuntuArchive(release: string): { series: string; isPro: boolean; variant?: string } | undefined {
  const [, pro, before, series, after] =
    /^(Pro:)?(?:([a-z][\w-]*):)?(\d\d\.\d\d)(?::LTS)?(?::(.+))?$/i.exec(release) ?? [];
  if (series === undefined) return undefined;
  const words = (before ?? after)?.toLowerCase();
  return { series, isPro: pro !== undefined, variant: words && (UBUNTU_VARIANT.exec(words)?.[0] ?? words) };
}

/** "v3.20". */
export function alpineRelease(typed: string): string {
  return typed.replace(/^v?(\d+\.\d+)(\.\d+)?$/i, "v$1");
}

/** OSV names Red Hat's products by their CPE, as in "enterprise_linux:9::appstream". */
export function redHatRelease(typed: string): string {
  return typed.replace(/^(?:enterprise linux )?(\d+)(\.\d+)?$/i, "enterprise_linux:$1");
}

/** Whether an advisory's release is the one asked about, one of its Red Hat repositories or one of its Ubuntu archives. */
export function isWithinRelease(listed: string, asked: string): boolean {
  const [release, wanted] = [listed.toLowerCase(), asked.toLowerCase()];
  if (release === wanted || release.startsWith(`${wanted}::`)) return true;
  const archive = ubuntuArchive(asked);
  if (archive && !archive.variant) return ubuntuArchive(listed)?.series === archive.series;
  // From version 10 on, Red Hat's CPEs carry the minor release.
  return wanted.startsWith("enterprise_linux:") && release.startsWith(`${wanted}.`);
}
