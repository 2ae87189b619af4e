import { constants } from "node:fs";
import { type FileHandle, open, realpath } from "node:fs/promises";
import { resolve, sep } from "node:path";
import { invalidInput, messageOf, notFound, refused, systemCode } from "../../core/problem.ts";
import { excerpt } from "../../core/text.ts";

interface LocalFile {
  handle: FileHandle;
  /** Undefined for a pipe. */
  size: number | undefined;
}

/** Opens a file or pipe that the user named. */
export async function openLocal(path: string, flags = constants.O_RDONLY): Promise<LocalFile> {
  const handle = await open(path, flags).catch((error: unknown) => {
    throw unreadable(path, error);
  });
  const stats = await handle.stat();
  if (!stats.isDirectory()) return { handle, size: stats.isFile() ? stats.size : undefined };
  await handle.close();
  throw invalidInput(`${excerpt(path, 300)} is a folder. Name one file, or pack the folder into an archive.`);
}

/** Opens a regular file that a model named, if it lies inside a root once every link is followed. */
export async function openInRoots(path: string, roots: readonly string[]): Promise<LocalFile> {
  const outside = refused(
    "path_outside_roots",
    `That path is outside the folders that may be read (${roots.join(", ") || "none"}). Move the file there, or send its content.`,
  );
  if (path.includes("\0")) throw invalidInput("path must not hold a NUL character.");
  const realRoots = await Promise.all(roots.map((root) => realpath(root).catch(() => resolve(root))));
  const isInside = (candidate: string, folders: readonly string[]): boolean =>
    folders.some((folder) => `${candidate}${sep}`.startsWith(folder.endsWith(sep) ? folder : folder + sep));

  const named = resolve(realRoots[0] ?? sep, path);
  const real = await realpath(named).catch((error: unknown) => {
    // Outside the roots, a missing file answers like any other, so that nothing can be learnt of what is there.
    throw isInside(named, [...realRoots, ...roots]) ? unreadable(path, error) : outside;
  });
  if (!isInside(real, realRoots)) throw outside;
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  const file = await openLocal(real, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  if (file.size !== undefined) return file;
  await file.handle.close();
  throw invalidInput(`${excerpt(path, 300)} is not a regular file.`);
}

function unreadable(path: string, error: unknown): Error {
  const code = systemCode(error);
  if (code === "ENOENT" || code === "ENOTDIR") return notFound(`There is no file at ${excerpt(path, 300)}.`);
  return invalidInput(`${excerpt(path, 300)} cannot be read (${code ?? messageOf(error)}).`);
}
