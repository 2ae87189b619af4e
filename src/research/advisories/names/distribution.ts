import { allSpans } from "../match.ts";
import { messages } from "./messages.ts";
import type { Catalogue, Naming, Reading } from "./reading.ts";
import { knownSourceOf } from "./source-packages.ts";

const PARTS =
  "base|bin|cli|clients?|common|core|daemon|data|dbg|dbgsym|dev|devel|docs?|extras?|headless|jdk|jre|libs?|minimal|" +
  "modules|plugins?|runtime|server|static|tools|utils";

/** What distributions call the pieces that they split a source into: a part, a library's soname, a language's module. */
const BINARY_NAME = new RegExp(
  `-(${PARTS})(-|$)|^lib(?!.*-perl$).*(\\d([a-z]?$|-)|-java$)|^(gir1\\.2|lib(js|nginx|nss|pam)|linux-(headers|image)|php\\d\\.\\d|python3)-`,
);
const MAX_NAME_PARTS = 8;

/** Most distributions file advisories under the source package, and what is installed is a binary built from one. */
export function distributionNaming(distribution: string): Naming {
  return {
    related: ({ name }) => knownSourceOf(distribution, binaryName(name))?.sources ?? stemsOf(binaryName(name)),

    read({ name: written, version, certainty }, catalogue) {
      const name = binaryName(written);
      const known = knownSourceOf(distribution, name);
      if (known?.hasOwnVersion) return doubting(name, known.sources.slice(0, 1));
      if (known) return resolvedTo([...known.sources, name], written);
      if (catalogue.isListed(name)) return name === written ? {} : resolvedTo([name], written);

      const stems = stemsOf(name).filter(catalogue.isListed);
      const isSoname = /^lib.*\d[a-z]?$/.test(name);
      const suspect =
        stems.find((stem) => isOfItsSeries(version, stem, catalogue)) ??
        // Beside packages that name their sources, one that names none needs more against it than a likeness of names.
        stems.find((stem) => (certainty !== "likely" || isSoname) && catalogue.affects(stem, version));
      if (suspect) return doubting(name, [suspect]);
      return certainty !== "likely" && BINARY_NAME.test(name) ? doubting(name, []) : {};
    },
  };
}

function resolvedTo(names: [string, ...string[]], name: string): Reading {
  return { resolved: { names, note: messages.binary_resolved({ name, source: names[0] }) } };
}

function doubting(name: string, suspects: string[]): Reading {
  const reason = messages.binary_doubted({ name, source: suspects[0] ?? null });
  return { doubted: { reason, next: messages.find_source_package(), suspects } };
}

/** dpkg prints "libssl3:amd64". */
function binaryName(written: string): string {
  return written.replace(/:\w+$/, "");
}

/** What its source may be called, the longest first: libdemo2-dev may come from libdemo2, libdemo, demo2 or demo. */
function stemsOf(name: string): string[] {
  const words = name.split("-", MAX_NAME_PARTS);
  const starts = words.map((_, dropped) => words.slice(0, words.length - dropped).join("-"));
  const [, language, module] = /^(python3|py3|ruby|perl|php)-(.+)$/.exec(name) ?? [];
  const stems = starts.flatMap((start) => {
    const unnumbered = start.replace(/-?\d[\d.]{0,12}(t64|[a-z]\d?)?$/, "");
    return [start, unnumbered].flatMap((stem) => [stem, stem.replace(/^lib/, "")]);
  });
  // A language's modules are built apart from the language itself.
  const all = module ? [`python-${module}`, module, ...stems.filter((stem) => stem !== language)] : stems;
  return [...new Set(all)].filter((stem) => stem.length > 1 && stem !== name);
}

/** A binary has its source's version, so that source's fixes are of the same series. git-lfs 3.3 is no part of git 2.39. */
function isOfItsSeries(version: string | null, source: string, catalogue: Catalogue): boolean {
  if (version === null) return false;
  const seriesOf = (text: string): string | undefined => /^(?:\d+:)?(\d+(\.\d+)?)/.exec(text)?.[1];
  return allSpans(catalogue.listings(source).flatMap(({ branches }) => branches))
    .flatMap(({ interval, versions = [] }) => interval?.fixed ?? versions)
    .some((bound) => seriesOf(bound) === seriesOf(version));
}
