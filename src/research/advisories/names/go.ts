import type { Message } from "../../../core/message.ts";
import { messages } from "./messages.ts";
import type { Catalogue, Named, Naming, Reading } from "./reading.ts";

const STANDARD_FOLDERS =
  "archive bufio bytes cmp compress container context crypto database debug embed encoding errors expvar flag fmt go " +
  "hash html image index io iter log maps math mime net os path plugin reflect regexp runtime slices sort strconv " +
  "strings sync syscall testing text time unicode unique unsafe";
const STANDARD_LIBRARY = new RegExp(`^(${STANDARD_FOLDERS.replaceAll(" ", "|")})(/|$)`);
const MAJOR_SUFFIX = /\/v([2-9]|[1-9]\d+)$/;
const MAX_PATH_DEPTH = 12;

/** Go's advisories name modules, and an import path is often a package inside one. */
export const goNaming: Naming = {
  related: (named) =>
    [builtIn(named.name), withMajorSuffix(named), ...parentsOf(named.name)].flatMap((one) => one ?? []),

  read(named, catalogue) {
    const { name, version, certainty } = named;
    const part = builtIn(name);
    if (part) return resolvedTo(part, name);
    const major = withMajorSuffix(named);
    if (major && catalogue.isListed(major) && !catalogue.isListed(name))
      return { resolved: { names: [major], note: messages.go_major_version({ name, module: major }) } };
    if (major && catalogue.affects(major, version))
      return doubting(major, messages.go_major_listed({ name, module: major }));

    const parents = parentsOf(name).filter(catalogue.isListed);
    const module = parents.find((parent) => namesAsItsPackage(parent, name, catalogue));
    if (module) return resolvedTo(module, name);
    // A module may lie below another. Which of the two this is matters only if the parent is affected.
    const suspect = parents.find((parent) => catalogue.affects(parent, version));
    if (certainty === "likely" || !suspect || isModuleInGoDatabase(name, catalogue)) return {};
    return doubting(suspect, messages.go_maybe_package({ name, module: suspect }));
  },
};

function resolvedTo(module: string, name: string): Reading {
  // Some of GitHub's advisories are filed under the package's path.
  return { resolved: { names: [module, name], note: messages.go_package({ name, module }) } };
}

function doubting(module: string, reason: Message): Reading {
  return { doubted: { reason, next: messages.ask_about_module({ module }), suspects: [module] } };
}

function builtIn(path: string): string | undefined {
  if (path.startsWith("cmd/")) return "toolchain";
  return STANDARD_LIBRARY.test(path) ? "stdlib" : undefined;
}

/** From version 2 on, a module's path ends in its major version. People leave that off. */
function withMajorSuffix({ name, version }: Named): string | undefined {
  // The path may go to OSV's API, which is not to learn much of a version.
  const major = /^([2-9]|[1-9]\d{1,2})\.[^+]*$/.exec(version ?? "")?.[1];
  return major && !MAJOR_SUFFIX.test(name) ? `${name}/v${major}` : undefined;
}

/** The paths of the modules that could hold this one, the nearest first. None lies above a major version. */
function parentsOf(path: string): string[] {
  const parents: string[] = [];
  for (let at = path; at.includes("/") && !MAJOR_SUFFIX.test(at); parents.push(at))
    at = at.slice(0, at.lastIndexOf("/"));
  return parents.slice(-MAX_PATH_DEPTH);
}

function namesAsItsPackage(module: string, path: string, { search }: Catalogue): boolean {
  const wanted = path.toLowerCase();
  return (search?.symbols(module) ?? []).some((symbol) => `${symbol.toLowerCase()}.`.startsWith(`${wanted}.`));
}

/** The Go team's records name modules alone, unlike GitHub's. */
function isModuleInGoDatabase(path: string, catalogue: Catalogue): boolean {
  return catalogue.listings(path).some(({ details }) => details().id.startsWith("GO-"));
}
