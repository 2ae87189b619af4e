import { readlink, realpath } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { invalidInput } from "../core/problem.ts";
import { messages } from "./messages.ts";
import { isSecretPath } from "./secret-files.ts";

/** Why touching a path needs a person's approval. */
export type Concern = "outside" | "secret" | "own_state" | "runs_code";

export interface Place {
  /** Absolute, with every link followed. The path that is judged is the path that is opened. */
  path: string;
  /** Relative to the workspace if it is inside. */
  shown: string;
  concern: Concern | undefined;
}

const MAX_LINKS = 40;

/** Files that git, a shell or an editor runs unasked: editing one would run a command that nobody approved. */
const RUNS_CODE =
  /(^|\/)(\.git|\.githooks|\.husky|\.vscode|\.config|\.gitconfig|\.mcp\.json|\.profile|\.bash(rc|_\w+)|\.z(shrc|shenv|profile|login))(\/|$)/i;

/** The folder that the agent was started in. */
export class Workspace {
  readonly root: string;
  readonly #stateFolder: string;
  readonly #userHome: string;

  private constructor(root: string, stateFolder: string, userHome: string) {
    this.root = root;
    this.#stateFolder = stateFolder;
    this.#userHome = userHome;
  }

  /** `stateFolder` is VIGIA_HOME, which holds keys and logs, and may well lie inside the workspace. */
  static async open(folder: string, stateFolder: string, userHome: string): Promise<Workspace> {
    return new Workspace(await realpath(folder), await followLinks(stateFolder), userHome);
  }

  /** The path need not exist. */
  async locate(given: string): Promise<Place> {
    if (given.includes("\0")) throw invalidInput(messages.nul_in_path());
    const named = resolve(
      this.root,
      given.replace(/^~(?=\/|$)/, () => this.#userHome),
    );
    const place = this.judge(await followLinks(named));
    // A link called .env is a secret, whatever the file behind it is called.
    const isNamedSecret = isWithin(this.root, named) && isSecretPath(relative(this.root, named));
    return !guardsReading(place) && isNamedSecret ? { ...place, concern: "secret" } : place;
  }

  /** For a path whose links have been followed. */
  judge(path: string): Place {
    if (!isWithin(this.root, path)) return { path, shown: path, concern: "outside" };
    const shown = relative(this.root, path) || ".";
    if (this.#isOwnState(path)) return { path, shown, concern: "own_state" };
    if (isSecretPath(shown)) return { path, shown, concern: "secret" };
    return { path, shown, concern: RUNS_CODE.test(shown) ? "runs_code" : undefined };
  }

  /** For each file met in a folder that was approved as a whole. */
  isSecret(path: string): boolean {
    return this.#isOwnState(path) || isSecretPath(this.judge(path).shown);
  }

  /** A workspace that the user chose below the state folder, such as the team's runbooks, is an ordinary one. */
  #isOwnState(path: string): boolean {
    const isChosen = isWithin(this.root, path) && !isWithin(this.root, this.#stateFolder);
    return isWithin(this.#stateFolder, path) && !isChosen;
  }
}

export function guardsReading({ concern }: Place): boolean {
  return concern !== undefined && concern !== "runs_code";
}

export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route !== ".." && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/** Like realpath, for a path that may not exist yet. A dangling link counts too: writing would go through it. */
async function followLinks(path: string, links = 0): Promise<string> {
  if (links > MAX_LINKS) throw invalidInput(messages.link_loop());
  const real = await realpath(path).catch(() => undefined);
  if (real !== undefined || dirname(path) === path) return real ?? path;
  const folder = await followLinks(dirname(path), links);
  const candidate = join(folder, basename(path));
  const target = await readlink(candidate).catch(() => undefined);
  return target === undefined ? candidate : followLinks(resolve(folder, target), links + 1);
}
