import { randomBytes } from "node:crypto";
import { constants } from "node:fs";
import { access, mkdir, open, rename, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";

/** Whoever reads the file sees the old bytes or the new, also after a crash. It keeps its mode and its owner. */
export async function writeAtomically(path: string, bytes: Uint8Array): Promise<void> {
  const old = await stat(path).catch(() => undefined);
  // Renaming needs no right to the file itself, and so would replace one that is read-only.
  if (old) await access(path, constants.W_OK);
  await mkdir(dirname(path), { recursive: true });
  const draft = join(dirname(path), `.vigia-${randomBytes(8).toString("hex")}`);
  const file = await open(draft, "wx", old ? 0o600 : 0o666);
  try {
    await file.writeFile(bytes);
    if (old) {
      // Only root may give a file away; for anyone else it becomes theirs, as it would in an editor.
      await file.chown(old.uid, old.gid).catch(() => {});
      await file.chmod(old.mode);
    }
    await file.sync();
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  } finally {
    await file.close();
  }
}
