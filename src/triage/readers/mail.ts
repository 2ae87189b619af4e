import { excerpt } from "../../core/text.ts";
import { idsIn } from "../ids.ts";
import { textOfHtml } from "./html.ts";

export interface Mail {
  /** The subject, then the body. */
  text: string;
  /** Null stands for the text of one that is not text. */
  attachments: { name: string; text: string | null }[];
}

const HEADERS_WITHIN_CHARS = 200_000;
/** A banner that a scanner copied may hold one. */
const MAX_STRAY_NULS = 2;
const HEADER_LINE = /^(?:[!-9;-~]+:|[ \t]|From \S)/;
/** Headers that a mail program does not show, and that so are not in a mail that was copied from the screen. */
const WIRE_HEADER = /^(?:mime-version|content-type|content-transfer-encoding|message-id|received):/im;

/** Whether the text is a message as it was sent (RFC 5322), such as an .eml file. */
export function isMail(text: string): boolean {
  const [headers = ""] = text.slice(0, HEADERS_WITHIN_CHARS).trimStart().split("\n\n", 1);
  return WIRE_HEADER.test(headers) && headers.split("\n").every((line) => HEADER_LINE.test(line));
}

export async function parseMail(raw: string): Promise<Mail> {
  const [{ default: PostalMime }, { decodeSavedText }] = await Promise.all([
    import("postal-mime"),
    import("../../core/saved-text.ts"),
  ]);
  const mail = await PostalMime.parse(raw.trimStart(), { forceRfc822Attachments: true });
  const { subject = "", text = "", html, attachments } = mail;
  // The HTML form keeps a table's cells apart. The plain one is read too only if it has an id that the other lacks.
  const rich = html === undefined ? "" : textOfHtml(html);
  const inRich = new Set(idsIn(rich));
  const bodies = rich !== "" && idsIn(text).every((id) => inRich.has(id)) ? [rich] : [text, rich];
  return {
    text: [subject, ...bodies].join("\n\n").replaceAll("\r\n", "\n"),
    attachments: attachments
      .filter(({ mimeType, related }) => !(related && mimeType.startsWith("image/")))
      .map(({ filename, mimeType, content }) => {
        const decoded = typeof content === "string" ? content : decodeSavedText(new Uint8Array(content));
        return { name: excerpt(filename ?? mimeType, 100), text: isText(decoded) ? decoded : null };
      }),
  };
}

/** A multipart message ends with its boundary and two more dashes. */
export function isCutMail(raw: string): boolean {
  const [headers = ""] = raw.slice(0, HEADERS_WITHIN_CHARS).trimStart().split("\n\n", 1);
  const [, quoted, bare] = /\bboundary=(?:"([^"]+)"|([^\s;]+))/i.exec(headers) ?? [];
  const boundary = quoted ?? bare;
  return boundary !== undefined && !raw.includes(`--${boundary}--`);
}

/** Some ids of a PDF or a workbook can be seen in its bytes, which would make a short list that looks whole. */
export function isText(text: string): boolean {
  return (
    !text.startsWith("%PDF-") &&
    !text.startsWith("PK\x03\x04") &&
    text.slice(0, 8000).split("\0").length <= MAX_STRAY_NULS + 1
  );
}
