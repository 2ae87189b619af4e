import { join, sep } from "node:path";
import type { Message } from "../core/message.ts";
import { Failure } from "../core/problem.ts";
import { extractorsNamed } from "./extractors/formats.ts";
import { type InstalledFolder, installedKindOf, isEnvironment } from "./installed-folders.ts";
import type { NotRead } from "./inventory.ts";
import { messages } from "./messages.ts";
import type { Child, Tree } from "./tree.ts";

export interface Listing {
  files: string[];
  /** Those of the files that lie in a folder that only a link leads to. */
  beyondLinks: Set<string>;
  /** Installed packages carry lockfiles of their own, which say nothing of what this project installs. */
  installed: InstalledFolder[];
  /** The links and folders that could not be entered. */
  notRead: NotRead[];
}

/** The stores and caches of tools. */
const SKIPPED_FOLDERS = /^\.(git|hg|svn|tox|nox|yarn|cache)$/;
/** macOS's resource forks, and the dangling links that Emacs uses as locks. */
const SKIPPED_NAMES = /^\.[_#]/;

/** A link may lead to a whole disk. */
const MAX_NAMES_BEYOND_LINKS = 200_000;

/**
 * All that lies under `root`. Links are followed last, so that a file is found by its own path if it has one. A folder
 * that cannot be read is an error, unless `listsUnreadable` is set or only a link leads to it.
 */
export async function walk(tree: Tree, root: string, listsUnreadable: boolean): Promise<Listing> {
  const listing: Listing = { files: [], beyondLinks: new Set(), installed: [], notRead: [] };
  const realRoot = (await tree.follow(root))?.realPath ?? root;
  const entered = new Set<string>();
  const links: string[] = [];
  let namesLeft = Number.POSITIVE_INFINITY;

  function childrenOf(folder: string): Child[] {
    try {
      return tree.list(folder).filter(({ name }) => !SKIPPED_NAMES.test(name));
    } catch (error) {
      const isBeyondLink = Number.isFinite(namesLeft);
      if (!(error instanceof Failure) || folder === root || !(listsUnreadable || isBeyondLink)) throw error;
      listing.notRead.push({ name: folder, reason: error.explanation });
      return [];
    }
  }

  function enter(folder: string, realPath: string): void {
    if (entered.has(realPath) || namesLeft < 0) return;
    entered.add(realPath);
    const children = childrenOf(folder);
    namesLeft -= children.length;
    if (folder !== root && isEnvironment(children) && !children.some(({ name }) => extractorsNamed(name).length > 0)) {
      listing.installed.push({ path: folder, kind: "environment", isLink: false });
      return;
    }
    for (const { name, kind } of children) {
      const path = join(folder, name);
      if (kind === "file") listing.files.push(path);
      else if (!SKIPPED_FOLDERS.test(name)) {
        const installed = installedKindOf(name);
        if (installed) listing.installed.push({ path, kind: installed, isLink: kind === "link" });
        else if (kind === "link") links.push(path);
        else enter(path, join(realPath, name));
      }
    }
  }

  /** Gives the reason, if it does not get to the end. */
  async function follow(link: string): Promise<Message | undefined> {
    const target = await tree.follow(link);
    if (!target) return messages.link_leads_nowhere();
    if (target.kind === "file") listing.files.push(link);
    if (target.kind === "file" || entered.has(target.realPath)) return undefined;
    if (realRoot.startsWith(join(target.realPath, sep))) return messages.link_leads_above();
    if (target.kind === "closed_folder") return messages.link_not_followed();
    enter(link, target.realPath);
    return namesLeft < 0 ? messages.link_too_large({ limit: MAX_NAMES_BEYOND_LINKS }) : undefined;
  }

  enter(root, realRoot);
  const inside = new Set([...listing.files, ...links]);
  namesLeft = MAX_NAMES_BEYOND_LINKS;
  for (const link of links) {
    const reason = await follow(link);
    if (reason) listing.notRead.push({ name: link, reason });
  }
  listing.beyondLinks = new Set(listing.files.filter((file) => !inside.has(file)));
  listing.files.sort();
  return listing;
}
