import type { Message } from "../../../core/message.ts";
import type { Doubt } from "../../../core/outcome.ts";
import type { RegistryPackages } from "../../../core/registry-packages.ts";
import type { MirrorView } from "../mirror/reader.ts";
import { wordsOf } from "../product/held-names.ts";
import { type ProductPackage, packageSpellings } from "../product/packages.ts";
import { messages } from "./messages.ts";

/** The CVE mirror, and the packages of the advisory mirror where the installation has one. */
export type SearchView = MirrorView & { registries?: RegistryPackages };

const MAX_NAMED = 3;

/**
 * The packages whose advisories hold the version, other than by the CVEs that are known to affect it already.
 * One that adds nothing, as a copy in another registry does, is left out.
 */
export function packageDoubts(
  packages: readonly ProductPackage[],
  version: string,
  affecting: ReadonlySet<string>,
): Doubt[] {
  return packages
    .map((found) => ({ ...found, ids: found.holding(version).filter((id) => !affecting.has(id)) }))
    .filter(({ ids }) => ids.length > 0)
    .sort((a, b) => b.ids.length - a.ids.length)
    .filter(({ ids }, at, all) => ids.some((id) => !all.slice(0, at).some((earlier) => earlier.ids.includes(id))))
    .slice(0, MAX_NAMED)
    .map(({ ecosystem, name, ids }) => ({
      reason: messages.held_as_package({ ecosystem, name, version, count: ids.length, ids: ids.slice(0, MAX_NAMED) }),
      next: messages.ask_as_package({ ecosystem, name, version }),
    }));
}

/** For a name that is no product of the mirror's: the package to ask about, if possible one that is affected. */
export function packageAdvice({ registries }: SearchView, typed: string, version?: string): Message | undefined {
  const spellings = [...new Set([typed.toLowerCase(), ...packageSpellings(wordsOf(typed))])];
  const named = registries ? [...registries.named(spellings), ...registries.endingIn(spellings)] : [];
  const found = named.find((each) => version !== undefined && each.holding(version).length > 0) ?? named[0];
  return found && messages.ask_as_package({ ecosystem: found.ecosystem, name: found.name, version: version ?? null });
}
