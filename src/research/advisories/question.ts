import { invalidInput } from "../../core/problem.ts";
import { excerpt } from "../../core/text.ts";
import { type Ecosystem, type EcosystemRelease, parseEcosystem } from "../../versions/ecosystems.ts";
import type { NameEvidence } from "../../versions/purl.ts";
import { messages } from "./messages.ts";

export interface TypedQuestion {
  ecosystem: string;
  name: string;
  version?: string;
  /** What a package URL says of the name. */
  evidence?: NameEvidence;
}

export interface Question {
  ecosystemRelease: EcosystemRelease;
  name: string;
  version: string | null;
}

/** Understands a package as people paste it: in quotes, as `lodash@4.17.20`, or as `requests[socks]==2.31.0`. */
export function readQuestion(typed: TypedQuestion): Question {
  const ecosystemRelease = parseEcosystem(typed.ecosystem);
  const { ecosystem } = ecosystemRelease;
  const [name, attached] = splitName(unquoted(typed.name), ecosystem);
  if (name === "" || /[\s\p{C}<>=^*|,;]/u.test(name)) {
    throw invalidInput(messages.not_a_package_name({ typed: excerpt(typed.name, 80) }));
  }
  const [version = null, other = version] = [typed.version, attached].flatMap((text) =>
    text === undefined ? [] : [tidyVersion(unquoted(text), ecosystem)],
  );
  if (other !== version) throw invalidInput(messages.two_versions());
  return { ecosystemRelease, name, version };
}

const GEM_PLATFORM = /-(java|jruby|mswin\d*|mingw\d*|(x86|x86_64|x64|i\d86|arm\w*|aarch64|universal)-[\w.-]+)$/;

/** Drops what is written around a version without being part of it. */
export function tidyVersion(text: string, { name }: Ecosystem): string {
  const version = text.trim().replace(/^={1,3}\s*(?=\w)/, "");
  // Go's own releases are written "go1.22.3" and "go1.23rc1"; OSV has them as SemVer.
  if (name === "Go") return version.replace(/^(go|v)(?=\d)/, "").replace(/^(1\.\d+)(rc|beta)(\d+)$/, "$1.0-$2.$3");
  // Left on, a platform would make "1.15.4-x86_64-linux" a pre-release of 1.15.4.
  if (name === "RubyGems") return version.replace(/^v(?=\d)/i, "").replace(GEM_PLATFORM, "");
  // Google's Maven libraries have versions that do start with a "v", as in "v3-rev20240123-2.0.0".
  return name === "Maven" ? version.replace(/^v(?=\d+\.\d)/i, "") : version.replace(/^v(?=\d)/i, "");
}

function unquoted(text: string): string {
  return text.replace(/\p{Cf}/gu, "").replace(/^[\s"'`“”‘’]+|[\s"'`“”‘’,;.]+$/g, "");
}

function splitName(text: string, ecosystem: Ecosystem): [name: string, version?: string] {
  const [, name = text, version] = /^(.[^@=]*?)\s*(?:@|==?)\s*(.+)$/.exec(text) ?? [];
  switch (ecosystem.name) {
    case "PyPI":
      return [name.replace(/\s*\[.*\]$/, ""), version];
    case "Maven": {
      const parts = name.split(/\s*[:/]\s*/);
      // Maven prints group:artifact:packaging:version:scope, and Gradle group:artifact:version.
      return [parts.slice(0, 2).join(":"), version ?? parts.slice(2).find((part) => /^\d/.test(part))];
    }
    case "Go":
      return [/^(go|golang|std)$/i.test(name) ? "stdlib" : name.replace(/^https?:\/\/|\/$/g, ""), version];
    default:
      return [name, version];
  }
}
