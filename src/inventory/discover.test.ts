import { expect, it } from "vitest";
import { decodeUnicode } from "../core/unicode-text.ts";
import { inventoryOfTree } from "./discover.ts";
import { inventoryOfFiles } from "./inventory.ts";

function treeOf(files: Record<string, string>) {
  const below = (folder) =>
    Object.keys(files).flatMap((path) => (path.startsWith(`${folder}/`) ? [path.slice(folder.length + 1)] : []));
  return {
    isFolder: (path) => below(path).length > 0,
    isFile: (path) => path in files,
    list: (folder) =>
      [...new Set(below(folder).map((path) => path.split("/")[0]))].map((name) => ({
        name,
        isFolder: !(`${folder}/${name}` in files),
      })),
    text: async (path) => files[path],
  };
}

it("reads a tree that is on no disk, with its includes and without what is installed in it", async () => {
  const tree = treeOf({
    "app/requirements.txt": "-r base.in\n-r gone.txt\ndemo==1.0\n",
    "app/base.in": "base==2.0\n",
    "app/.venv/requirements.txt": "installed==3.0\n",
    "app/web/package.json": "{}",
  });
  const { packages, notRead } = await inventoryOfTree(tree, ["app"]);
  expect(packages).toEqual([
    { ecosystem: "PyPI", name: "demo", version: "1.0", location: { file: "app/requirements.txt", line: 3 } },
    { ecosystem: "PyPI", name: "base", version: "2.0", location: { file: "app/base.in", line: 1 } },
  ]);
  expect(notRead.map(({ name, reason }) => [name, reason.code])).toEqual([
    ["app/web/package.json", "inventory.manifest_without_lockfile"],
    ["-r gone.txt", "lockfile.pip_include_not_read"],
  ]);
});

it("keeps a URL's credentials out of a message's values, as out of its text", () => {
  const content = "demo demo https://ana:made-up@x.example/\n";
  let thrown;
  try {
    inventoryOfFiles([{ file_name: "requirements.txt", content }]);
  } catch (error) {
    thrown = JSON.stringify(error.explanation);
  }
  expect(thrown).toContain('"values":{"text":"demo demo https://x.example/"}');
  expect(thrown).not.toContain("made-up");
});

it("does not check a version that lost a character to a legacy code page, and checks the rest", () => {
  const content = decodeUnicode(Buffer.from("# Jos\xe9\ndemo==2.10\xa0\nother==1.0\n", "latin1"));
  const { packages, notRead } = inventoryOfFiles([{ file_name: "requirements.txt", content }]);
  expect(packages.map(({ name }) => name)).toEqual(["other"]);
  expect(notRead).toMatchObject([{ name: "demo", reason: { code: "inventory.not_utf8" }, location: { line: 2 } }]);
});
