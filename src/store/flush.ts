import { open } from "node:fs/promises";
import { systemCode } from "../core/problem.ts";

/** Waits until a file's bytes, or a folder's list of names, would outlast a power cut. */
export async function flush(path: string): Promise<void> {
  const handle = await open(path, "r");
  try {
    await handle.sync();
  } catch (error) {
    // Some network and virtual file systems cannot do this for a folder.
    if (!["EINVAL", "ENOTSUP"].includes(systemCode(error) ?? "")) throw error;
  } finally {
    await handle.close();
  }
}
