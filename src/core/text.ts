/** The first `maxChars` code units, without splitting a surrogate pair. */
export function cutText(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const end = Math.max(0, maxChars);
  const last = text.charCodeAt(end - 1);
  return text.slice(0, last >= 0xd800 && last <= 0xdbff ? end - 1 : end);
}

/** One line of at most `maxChars`, ending in an ellipsis where it was cut. */
export function excerpt(text: string, maxChars: number): string {
  const line = text.replace(/\s+/g, " ").trim();
  return line.length <= maxChars ? line : `${cutText(line, maxChars - 1).trimEnd()}…`;
}

// Controls can move a terminal's cursor or rewrite its title, and direction marks can reorder what is shown.
const UNPRINTABLE = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Outside text as it may reach a terminal: each control character is spelled out, line breaks and tabs aside. */
export function printable(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(UNPRINTABLE, (character) => {
    const code = character.charCodeAt(0).toString(16);
    return code.length <= 2 ? `\\x${code.padStart(2, "0")}` : `\\u${code}`;
  });
}

/** "1 record", "49,822 records". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${grouped(count)} ${count === 1 ? singular : plural}`;
}

/** "49,822". By hand, because the first use of Intl costs a command a noticeable share of its start-up. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function formatBytes(bytes: number): string {
  if (bytes < 1e3) return `${bytes} B`;
  if (bytes < 1e6) return `${(bytes / 1e3).toFixed(0)} kB`;
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(2)} GB`;
}

/** Lower case without accents, for comparing what people type. */
export function folded(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/** Some viewers look for addresses after they have undone escapes. Only a code span keeps one from becoming a link. */
const LINKABLE = /:\/\/|www\.|@/i;

/** Outside text as one line of Markdown that shows exactly that text, and links to nothing. */
export function markdownLiteral(text: string): string {
  return printable(text)
    .replace(/\s+/g, " ")
    .replace(/[^ `|\\]+|\S/g, (word) =>
      LINKABLE.test(word) ? `\`${word}\`` : word.replace(/[\\`*_[\]<>#|~$]|&(?=#?\w+;)/g, "\\$&"),
    );
}
