import { defineMessages } from "./message.ts";

export const messages = defineMessages("syntax", {
  not_valid: ({ format, cause }: { format: "JSON" | "YAML" | "TOML" | "XML"; cause: string }) =>
    `It is not valid ${format}: ${cause}.`,
  ends_too_early: () => "it ends too early",
  located: ({ file, line, cause }: { file: string; line: number | undefined; cause: string }) =>
    `${file}${line === undefined ? "" : `, line ${line}`}: ${cause}`,
});
