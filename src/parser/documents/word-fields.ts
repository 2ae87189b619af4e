import type { Subject } from "../subject.ts";
import { messages } from "./messages.ts";

/** Most of Word's fields are page numbers and the like. Those that reach outside the document are kept as text. */
export function reportFields(instructions: string[], file: Subject): void {
  const fields = instructions.map((field) => field.trim());
  file.addText(fields.filter((field) => /^(DDE|INCLUDE|LINK\s|HYPERLINK\s+")/i.test(field)).join("\n"), "fields");
  if (fields.some((field) => /^DDE(AUTO)?\s/i.test(field))) {
    file.warn("external_content", messages.dde_field());
  }
}
