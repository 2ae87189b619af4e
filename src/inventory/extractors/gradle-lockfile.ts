import { Unreadable } from "../../core/data-file.ts";
import { contentLines, type Extractor } from "./extractor.ts";
import { messages } from "./messages.ts";

// Before Gradle 7 each configuration had a file of its own, and nothing followed the version.
const DEPENDENCY = /^\s*([^\s:=]+:[^\s:=]+):([^\s:=]+)(?:=.*)?$/;

export const gradleLockfile: Extractor = {
  format: "gradle.lockfile",
  fileName: /\.lockfile$/i,
  content: /Gradle generated file for dependency locking|^[\w.-]+:[\w.-]+:[\w.+-]+=\w/m,

  extract: (text) =>
    contentLines(text, /^\s*(#|empty=).*/).map(({ text: content, line }) => {
      const [, name, version] = DEPENDENCY.exec(content) ?? [];
      if (!name || !version) throw new Unreadable(messages.gradle_coordinates_expected(), line);
      return { ecosystem: "Maven", name, version, at: line };
    }),
};
