import { nearest } from "../core/nearest.ts";
import { invalidInput } from "../core/problem.ts";
import { excerpt } from "../core/text.ts";
import { alpine } from "./alpine.ts";
import { debian } from "./debian.ts";
import { maven } from "./maven.ts";
import { messages } from "./messages.ts";
import type { Ordering } from "./ordering.ts";
import { packagist } from "./packagist.ts";
import { pypi } from "./pypi.ts";
import { alpineRelease, debianRelease, redHatRelease, ubuntuRelease } from "./releases.ts";
import { rpm } from "./rpm.ts";
import { rubygems } from "./rubygems.ts";
import { nuget, semver } from "./semver.ts";

export interface Ecosystem {
  /** As OSV spells it. */
  name: string;
  /** What people call it, in lower case and without punctuation. */
  nicknames: string[];
  ordering: Ordering;
  /** The form in which two names of one package are equal. Without it, names must match exactly. */
  normalise?(name: string): string;
  /** Only distributions have releases. Turns one as typed into OSV's spelling. */
  release?(typed: string): string;
  /** Set for a distribution whose advisories name the source package, and not the binaries built from it. */
  namesSources?: true;
}

const lowerCase = (name: string): string => name.toLowerCase();
// A rolling distribution has no releases, though its images carry a date that SBOMs give as one.
const rolling = (): string => "";
const majorRelease = (release: string): string => release.replace(/^(\d+)\.\d+$/, "$1");

export const ECOSYSTEMS: readonly Ecosystem[] = [
  { name: "npm", nicknames: ["node", "nodejs", "javascript", "js", "typescript", "yarn", "pnpm"], ordering: semver },
  {
    name: "PyPI",
    nicknames: ["python", "pip", "py", "poetry", "uv"],
    ordering: pypi,
    // PEP 503.
    normalise: (name) => name.toLowerCase().replace(/[-_.]+/g, "-"),
  },
  { name: "Maven", nicknames: ["java", "gradle", "mvn", "kotlin", "scala", "mavencentral"], ordering: maven },
  // Module paths keep their case, but package URLs lose it, and the hosts that serve modules ignore it.
  { name: "Go", nicknames: ["golang", "gomod"], ordering: semver, normalise: lowerCase },
  {
    name: "crates.io",
    nicknames: ["rust", "cargo", "crates", "crate"],
    ordering: semver,
    normalise: (name) => name.toLowerCase().replaceAll("_", "-"),
  },
  { name: "RubyGems", nicknames: ["ruby", "gem", "gems", "bundler"], ordering: rubygems },
  { name: "NuGet", nicknames: ["dotnet", "net", "csharp", "c#"], ordering: nuget, normalise: lowerCase },
  { name: "Packagist", nicknames: ["php", "composer"], ordering: packagist, normalise: lowerCase },
  { name: "Hex", nicknames: ["elixir", "erlang", "mix"], ordering: semver, normalise: lowerCase },
  { name: "Pub", nicknames: ["dart", "flutter"], ordering: semver, normalise: lowerCase },
  { name: "SwiftURL", nicknames: ["swift"], ordering: semver, normalise: lowerCase },
  { name: "GitHub Actions", nicknames: ["actions"], ordering: semver, normalise: lowerCase },
  { name: "Debian", nicknames: ["deb"], ordering: debian, release: debianRelease, namesSources: true },
  { name: "Ubuntu", nicknames: [], ordering: debian, release: ubuntuRelease, namesSources: true },
  { name: "Alpine", nicknames: ["apk", "alpinelinux"], ordering: alpine, release: alpineRelease, namesSources: true },
  { name: "Wolfi", nicknames: [], ordering: alpine, release: rolling, namesSources: true },
  { name: "Chainguard", nicknames: [], ordering: alpine, release: rolling, namesSources: true },
  { name: "Red Hat", nicknames: ["rhel"], ordering: rpm, release: redHatRelease },
  { name: "AlmaLinux", nicknames: ["alma"], ordering: rpm, release: majorRelease },
  { name: "Rocky Linux", nicknames: ["rocky"], ordering: rpm, release: majorRelease, namesSources: true },
];

/** An ecosystem and, for a distribution, perhaps one release of it. */
export interface EcosystemRelease {
  ecosystem: Ecosystem;
  release: string | null;
}

const BY_SPELLING = new Map(
  ECOSYSTEMS.flatMap((ecosystem) =>
    [ecosystem.name, ...ecosystem.nicknames].map((spelling) => [squashed(spelling), ecosystem] as const),
  ),
);

/** Understands "python", "Crates.IO", "Debian:12" and "ubuntu jammy". */
export function findEcosystem(typed: string): EcosystemRelease | undefined {
  const text = typed.trim();
  const whole = BY_SPELLING.get(squashed(text));
  if (whole) return { ecosystem: whole, release: null };
  // From the right, so that "Alpine Linux 3.20" is not release "Linux 3.20" of Alpine.
  for (const { index } of [...text.matchAll(/[\s:/@-]|(?<=[a-z])\d/gi)].reverse()) {
    const ecosystem = BY_SPELLING.get(squashed(text.slice(0, index)));
    if (ecosystem?.release) return { ecosystem, release: ecosystem.release(text.slice(index).replace(/^\W+/, "")) };
  }
  return undefined;
}

export function parseEcosystem(typed: string): EcosystemRelease {
  const ecosystemRelease = findEcosystem(typed);
  if (ecosystemRelease) return ecosystemRelease;
  const [spelling = ""] = nearest(squashed(typed), BY_SPELLING.keys());
  const meant = BY_SPELLING.get(spelling);
  const valid = ECOSYSTEMS.map(({ name }) => name);
  throw invalidInput(messages.unknown_ecosystem({ typed: excerpt(typed, 60), meant: meant?.name ?? null, valid }));
}

/** "npm", "Debian:12". */
export function ecosystemName({ ecosystem, release }: EcosystemRelease): string {
  return release ? `${ecosystem.name}:${release}` : ecosystem.name;
}

/** Whether this is a distribution that has releases, with none of them named. */
export function needsRelease({ ecosystem, release }: EcosystemRelease): boolean {
  return ecosystem.release !== undefined && ecosystem.release !== rolling && !release;
}

export function packageKey(ecosystem: Ecosystem, name: string): string {
  return ecosystem.normalise?.(name) ?? name;
}

function squashed(spelling: string): string {
  return spelling.toLowerCase().replace(/[\s._:-]/g, "");
}
