import { expect, it } from "vitest";
import { ecosystemName, parseEcosystem } from "./ecosystems.ts";

it.each([
  [" Python ", "PyPI"],
  ["Node.js", "npm"],
  ["CRATES.IO", "crates.io"],
  [".NET", "NuGet"],
  ["golang", "Go"],
  ["debian", "Debian"],
  ["debian bookworm", "Debian:12"],
  ["debian-12.4", "Debian:12"],
  ["Debian12", "Debian:12"],
  ["Debian:6.0", "Debian:6.0"],
  ["ubuntu 22.04", "Ubuntu:22.04:LTS"],
  ["Ubuntu:Pro:18.04:LTS", "Ubuntu:Pro:18.04:LTS"],
  ["ubuntu:24.10", "Ubuntu:24.10"],
  ["Alpine Linux 3.20.3", "Alpine:v3.20"],
  ["RHEL 9", "Red Hat:enterprise_linux:9"],
  ["Red Hat:enterprise_linux:9::appstream", "Red Hat:enterprise_linux:9::appstream"],
])("%j is %s", (typed, name) => {
  expect(ecosystemName(parseEcosystem(typed))).toBe(name);
});

it("names the valid ecosystems, and the one that may be meant", () => {
  expect(() => parseEcosystem("mavne")).toThrow(/Did you mean Maven\?.*npm, PyPI, Maven/);
  expect(() => parseEcosystem("npm:12")).toThrow(/is not an ecosystem/);
});
