import { HOLDERS } from "./held-works.ts";
import type { Package } from "./packages.ts";
import { idOf } from "./work.ts";

/** How every WebAssembly module begins, in base64. */
const WASM_IN_BASE64 = "AGFzbQEAAAA";
/** The comment with which a bundler heads each file that it takes from another package. */
const BUNDLED_PACKAGE = /^\/\/(?:#region)? \S*node_modules\/((?:@[^/\s]+\/)?[^/\s]+)\/\S+$/gm;

/** The signs that a package holds works which `HOLDERS` does not list. */
export function undeclaredWorks({ manifest, sources }: Package): string[] {
  const holder = HOLDERS[manifest.name];
  const signs = new Set<string>();
  if (holder && holder.version !== manifest.version) signs.add(`is not the ${holder.version} that was looked into`);
  for (const [path, text] of sources) {
    const isWasm = path.endsWith(".wasm") || text.includes(WASM_IN_BASE64);
    if (isWasm && !holder?.wasm?.includes(path)) signs.add(`has WebAssembly in ${path}`);
    for (const [, name] of text.matchAll(BUNDLED_PACKAGE)) {
      if (!holder?.works.some((work) => work.name === name)) signs.add(`holds a copy of ${name}`);
    }
  }
  return [...signs].map((sign) => `${idOf(manifest)} ${sign}. List what it holds in scripts/notices/held-works.ts.`);
}
