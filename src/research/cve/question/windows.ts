/** Each release of Windows is a product of its own in the feeds, and a build's number says which. */
const RELEASES: Record<string, { desktop?: string; server?: string }> = {
  10240: { desktop: "10 1507" },
  14393: { desktop: "10 1607", server: "2016" },
  17763: { desktop: "10 1809", server: "2019" },
  19042: { desktop: "10 20H2" },
  19043: { desktop: "10 21H1" },
  19044: { desktop: "10 21H2" },
  19045: { desktop: "10 22H2" },
  20348: { server: "2022" },
  22000: { desktop: "11 21H2" },
  22621: { desktop: "11 22H2" },
  22631: { desktop: "11 23H2" },
  25398: { server: "2022 23H2" },
  26100: { desktop: "11 24H2", server: "2025" },
  26200: { desktop: "11 25H2" },
};

const BETWEEN = /(?:[\s,[(]+(?:1[01]|\d{4}|\d\dH\d|version|os|build|pro|home|enterprise|standard|datacenter|ltsc))*/;
const BUILD = new RegExp(
  String.raw`\b(?:microsoft )?windows( server)?${BETWEEN.source}[\s,[(]+(?:10\.0\.)?(\d{5})(\.\d+)?\b`,
  "i",
);
/** The feeds file "Server 2012 R2" and "7 SP1" under the release that they update. */
const UPDATED_RELEASE = /\b(windows (?:server )?(?:7|20\d\d))(?: (?:R2|SP ?\d|service pack \d))+\b/gi;

/** Rewrites "Windows [Version 10.0.19045.3803]" as "Microsoft Windows 10 22H2 10.0.19045.3803". */
export function withWindowsRelease(text: string): string {
  return text.replace(UPDATED_RELEASE, "$1").replace(BUILD, (written, _server, build, revision = "") => {
    const release = windowsReleaseIn(written);
    return release ? `${release} 10.0.${build}${revision}` : written;
  });
}

/** The name of the release whose build the text gives. */
export function windowsReleaseIn(text: string): string | undefined {
  const [, saysServer, build = ""] = BUILD.exec(text) ?? [];
  const { desktop, server } = RELEASES[build] ?? {};
  const release = server && (saysServer || !desktop) ? `Server ${server}` : desktop;
  return release && `Microsoft Windows ${release}`;
}
