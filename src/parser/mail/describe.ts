import type { Mail } from "../result.ts";
import { shown } from "../shown.ts";
import type { Subject } from "../subject.ts";
import { unpackEmbedded } from "../unpack.ts";
import { checkMessage, readAuthentication } from "./checks.ts";
import { readHtmlBody } from "./html-body.ts";
import type { Mailbox, Message } from "./message.ts";
import { messages } from "./messages.ts";

const MAX_LISTED_ADDRESSES = 100;

/** Records a message's fields, text and warnings, and inspects its attachments. */
export async function describeMessage(message: Message, file: Subject): Promise<void> {
  const html = readHtmlBody(message.html ?? "");
  const authentication = readAuthentication(message.headers);
  file.record.mail = fieldsOf(message, authentication);
  for (const { code, finding } of checkMessage(message, html.links, authentication)) file.warn(code, finding);

  if (isEncrypted(message)) file.skipEncrypted(messages.encrypted());

  const { from, to, date, subject } = file.record.mail;
  const summary = Object.entries({ From: from, To: to.join(", "), Date: date, Subject: subject });
  file.addText(summary.flatMap(([name, value]) => (value ? `${name}: ${value}` : [])).join("\n"), "summary");
  file.addText(message.text ?? "", "body");
  // The two forms of a body need not agree, and a reader is shown the HTML one.
  if (withoutSpace(html.text) !== withoutSpace(message.text ?? "")) file.addText(html.text, "HTML body");
  file.addText([...new Set(html.links.map(({ target }) => target))].join("\n"), "links");
  file.addText(html.scripts, "scripts");
  file.addText(message.headers.map(({ name, value }) => `${name}: ${value}`).join("\n"), "headers");

  for (const { name, content } of message.attachments) {
    file.record.is_archive = true;
    await unpackEmbedded(file, name, content);
  }
}

/** With S/MIME or OpenPGP. */
function isEncrypted({ headers, text = "" }: Message): boolean {
  const type = headers.find(({ name }) => name.toLowerCase() === "content-type")?.value ?? "";
  return (
    /^multipart\/encrypted|smime-type="?(auth)?enveloped/i.test(type) || /^-----BEGIN PGP MESSAGE-----/m.test(text)
  );
}

function fieldsOf({ subject, date, from, to, replyTo }: Message, authentication: Mail["authentication"]): Mail {
  const written = ({ name, address }: Mailbox): string =>
    shown(name && address ? `${name} <${address}>` : name || address);
  return {
    subject: subject ? shown(subject) : null,
    from: from ? written(from) : null,
    reply_to: replyTo.slice(0, MAX_LISTED_ADDRESSES).map(written),
    to: to.slice(0, MAX_LISTED_ADDRESSES).map(written),
    date: date ? shown(date) : null,
    authentication,
  };
}

function withoutSpace(text: string): string {
  return text.replace(/\s+/g, "");
}
