import { idOf, type Work } from "./work.ts";

const RULE = "=".repeat(100);
const INTRODUCTION = `Third-party notices for vigia

vigia is under the Apache License, Version 2.0. It includes the works below, and each keeps its own licence. The build
wrote this file from what it bundled. A text that several works share word for word is printed once.`;

export function noticesText(works: readonly Work[]): string {
  const printedAt = new Map<string, string>();

  function section(work: Work): string {
    const texts = work.texts.map(({ title, text }) => {
      const body = text.replace(/\r\n?/g, "\n").replace(/^\n+/, "").trimEnd();
      const earlier = printedAt.get(body);
      if (earlier === undefined) printedAt.set(body, `"${title}" under ${idOf(work)}`);
      return `--- ${title} ---\n\n${earlier === undefined ? body : `The same text as ${earlier}, above.`}`;
    });
    return [`${RULE}\n${heading(work)}`, ...texts].join("\n\n");
  }

  const contents = works.map((work) => `  ${idOf(work)} (${work.licence})`).join("\n");
  return `${[INTRODUCTION, contents, ...works.map(section)].join("\n\n")}\n`;
}

function heading(work: Work): string {
  const { licence, files, parents, url, copyright, note } = work;
  return [
    idOf(work),
    `Licence: ${licence}`,
    parents.length > 0 && `Comes with: ${parents.join(", ")}`,
    files.length === 0 && "It is not in vigia's own files: npm installs it beside them.",
    url,
    copyright,
    note,
  ]
    .filter(Boolean)
    .join("\n");
}
