import type { Doubt } from "../../../core/outcome.ts";
import { Failure } from "../../../core/problem.ts";
import { ECOSYSTEMS, type Ecosystem, ecosystemName } from "../../../versions/ecosystems.ts";
import type { OsvDatabase } from "../database.ts";
import type { Listing } from "../listing.ts";
import type { Question } from "../question.ts";
import { exactlyNamed } from "./catalogue.ts";
import { lookAlikesOf } from "./look-alikes.ts";
import { messages } from "./messages.ts";
import type { Catalogue } from "./reading.ts";

const ONE_WORD = /^[a-z\d_][\w.+-]*$/i;
const WELL_FORMED = new Map(
  Object.entries({
    npm: /^(@[\w.~-]+\/)?[\w.~$!'()-]+$/,
    Maven: /^[\w.-]+:[\w.+-]+$/,
    Go: /^(stdlib|toolchain|[a-z\d-]+(\.[a-z\d-]+)+(\/[\w.~+-]+)*)$/i,
    Packagist: /^[\w.-]+\/[\w.-]+$/,
    NuGet: /^[\p{L}\d_][\p{L}\w.-]*$/u,
    SwiftURL: /^(https:\/\/)?[a-z\d-]+(\.[a-z\d-]+)+(\/[\w.~-]+)+$/i,
    "GitHub Actions": /^[\w.-]+(\/[\w.-]+)+$/,
  }),
);
/** A file's name, or a name with its version left on. */
const FILE_NAME = /\.(tgz|tar\.gz|whl|jar|gem|nupkg|deb|rpm|apk)$|-\d+\.\d+\.\d+$/;
const MAX_SUGGESTIONS = 3;

/** These are asked of OSV's API too, when the question itself went there. */
const MOST_CONFUSED = ["npm", "PyPI", "RubyGems", "crates.io", "NuGet"];

/** Why a name that a person or a model typed, and that no advisory has, is likely not the one meant. */
export async function doubtsOfTypedName(
  question: Question,
  catalogue: Catalogue,
  database: OsvDatabase,
  signal: AbortSignal,
): Promise<Doubt[]> {
  const { name, version } = question;
  const ecosystem = ecosystemName(question.ecosystemRelease);
  const doubts: Doubt[] = [];
  const isMalformed = !(WELL_FORMED.get(catalogue.ecosystem.name) ?? ONE_WORD).test(name) || FILE_NAME.test(name);
  // A real package may be one letter from another, so that counts only where it would change the answer.
  const similar = lookAlikesOf(name, catalogue, isMalformed)
    .filter((other) => isVulnerable(catalogue.listings(other)) && (isMalformed || catalogue.affects(other, version)))
    .slice(0, MAX_SUGGESTIONS);
  const next = messages.check_name({ similar });
  if (isMalformed) doubts.push({ reason: messages.malformed({ name, ecosystem }), next });
  else if (similar.length > 0) doubts.push({ reason: messages.misspelt({ name, ecosystem, similar }), next });

  const others = await ecosystemsKnowing(name, catalogue, database, signal);
  if (others.length > 0)
    doubts.unshift({
      reason: messages.known_elsewhere({ name, ecosystem, others }),
      // A registry's package of that name has other versions, and is often other software.
      next: catalogue.ecosystem.release
        ? messages.name_as_distributed({ ecosystem })
        : messages.ask_elsewhere({ ecosystem, others }),
    });
  return doubts;
}

async function ecosystemsKnowing(
  name: string,
  { ecosystem: asked, search }: Catalogue,
  database: OsvDatabase,
  signal: AbortSignal,
): Promise<string[]> {
  const mayAskApi = !search && !asked.release && ONE_WORD.test(name);
  const knows = async (ecosystem: Ecosystem): Promise<boolean> => {
    if (!database.mirror.ecosystem(ecosystem.name) && !(mayAskApi && MOST_CONFUSED.includes(ecosystem.name)))
      return false;
    // People leave out a Maven artifact's group. A single word, such as "core", could be anyone's.
    const isArtifact = ecosystem.name === "Maven" && name.includes("-") && database.mirror.ecosystem(ecosystem.name);
    if (isArtifact && database.mirror.packagesEndingIn(ecosystem, name).length > 0) return true;
    try {
      const found = await database.listingsFor({ ecosystem, release: null }, [name], signal);
      return isVulnerable(exactlyNamed(found.listings(name), ecosystem, name));
    } catch (error) {
      // The question itself was answered, and this only looked for a better one.
      if (error instanceof Failure && error.code === "unavailable") return false;
      throw error;
    }
  };
  // Distributions share most names with each other and with the registries that they package.
  const others = ECOSYSTEMS.filter((other) => other !== asked && !(asked.release && other.release));
  const answers = await Promise.all(others.map(knows));
  return others.filter((_, at) => answers[at]).map((other) => other.name);
}

/** Malware is published under every name that is popular elsewhere, and under every slip of one. */
function isVulnerable(listings: readonly Listing[]): boolean {
  return listings.some(({ details }) => !details().malicious);
}
