import { contentLines, type Reader, Unreadable } from "./reader.ts";

// Before Gradle 7 each configuration had a file of its own, and nothing followed the version.
const DEPENDENCY = /^\s*([^\s:=]+:[^\s:=]+):([^\s:=]+)(?:=.*)?$/;

export const gradleLockfile: Reader = {
  format: "gradle.lockfile",
  fileName: /\.lockfile$/i,
  content: /Gradle generated file for dependency locking|^[\w.-]+:[\w.-]+:[\w.+-]+=\w/m,

  read: (text) =>
    contentLines(text, /^\s*(#|empty=).*/).map(({ text: content, line }) => {
      const [, name, version] = DEPENDENCY.exec(content) ?? [];
      if (!name || !version) throw new Unreadable("group:artifact:version was expected.", line);
      return { ecosystem: "Maven", name, version, at: line };
    }),
};
