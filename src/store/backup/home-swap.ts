import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { HOME_FOLDERS, HOME_SETTINGS } from "./format.ts";
import { homeFiles } from "./stores.ts";

/** A backup's part of VIGIA_HOME: written aside first, then put in place by a few renames that can be undone. */
export class HomeSwap {
  readonly #home: string;
  readonly #work: string;
  readonly #incoming: string;
  readonly #renames: { from: string; to: string }[] = [];

  constructor(home: string) {
    mkdirSync(join(home, "tmp"), { recursive: true, mode: 0o700 });
    this.#home = home;
    this.#work = mkdtempSync(join(home, "tmp", "restore-"));
    this.#incoming = join(this.#work, "incoming");
  }

  /** The agent tells its last session by `mtime`. */
  stage(path: string, bytes: Buffer, mtime = new Date()): void {
    const file = join(this.#incoming, path);
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, bytes, { mode: 0o600, flush: true });
    utimesSync(file, mtime, mtime);
  }

  /** The folders that hold something which the swap would lose. */
  foldersInUse(): string[] {
    const lost = homeFiles(this.#home).filter((path) => !this.#isSame(path));
    return HOME_FOLDERS.filter((folder) => lost.some((path) => path.startsWith(`${folder}/`)));
  }

  /** Settings that are here already describe this installation, and stay. Returns where the backup's went instead. */
  apply(): string[] {
    const setAside: string[] = [];
    for (const folder of HOME_FOLDERS) this.#replace(folder, folder);
    for (const name of HOME_SETTINGS) {
      if (!existsSync(join(this.#incoming, name)) || this.#isSame(name)) continue;
      const target = existsSync(join(this.#home, name)) ? `${name}.restored` : name;
      if (target !== name) setAside.push(join(this.#home, target));
      this.#replace(target, name);
    }
    return setAside;
  }

  undo(): void {
    for (const { from, to } of this.#renames.splice(0).reverse()) renameSync(to, from);
  }

  cleanUp(): void {
    rmSync(this.#work, { recursive: true, force: true });
  }

  #replace(target: string, staged: string): void {
    this.#rename(join(this.#home, target), join(this.#work, target));
    this.#rename(join(this.#incoming, staged), join(this.#home, target));
  }

  #rename(from: string, to: string): void {
    if (!existsSync(from)) return;
    renameSync(from, to);
    this.#renames.push({ from, to });
  }

  #isSame(path: string): boolean {
    const [ours, theirs] = [join(this.#home, path), join(this.#incoming, path)];
    return existsSync(ours) && existsSync(theirs) && readFileSync(ours).equals(readFileSync(theirs));
  }
}
