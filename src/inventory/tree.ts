/** Files by path. It is all that the inventory sees of where they are. */
export interface Tree {
  /** Throws for a path that is not there. */
  isFolder(path: string): boolean;
  isFile(path: string): boolean;
  /** The files and folders directly in a folder. */
  list(folder: string): { name: string; isFolder: boolean }[];
  text(path: string): Promise<string>;
}
