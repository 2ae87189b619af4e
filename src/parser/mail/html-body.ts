import { Parser } from "htmlparser2";

const BREAKS_LINE = /^(p|div|br|tr|li|h[1-6]|table|blockquote|pre|hr|title)$/;
const MAX_LINK_TEXT_CHARS = 2000;

export interface Link {
  target: string;
  /** What the reader sees of it. Empty for an image's source or a form's action. */
  text: string;
}

/** An HTML body's text, scripts and every address that it points to. Nothing is rendered or fetched. */
export function readHtmlBody(html: string): { text: string; scripts: string; links: Link[] } {
  const links: Link[] = [];
  const output = { text: "", script: "", style: "" };
  let inside: keyof typeof output = "text";
  let anchor: Link | undefined;
  new Parser({
    onopentag(name, { href, src, action }): void {
      if (name === "script" || name === "style") inside = name;
      if (BREAKS_LINE.test(name)) output.text += "\n";
      const target = (href ?? src ?? action ?? "").trim();
      if (target === "" || /^(#|cid:|data:image)/i.test(target)) return;
      links.push({ target, text: "" });
      if (name === "a") anchor = links.at(-1);
    },
    ontext(text): void {
      output[inside] += inside === "text" ? text.replace(/\s+/g, " ") : text;
      if (anchor && inside === "text" && anchor.text.length < MAX_LINK_TEXT_CHARS) anchor.text += text;
    },
    onclosetag(name): void {
      if (name === inside) inside = "text";
      if (name === "a") anchor = undefined;
      if (BREAKS_LINE.test(name)) output.text += "\n";
      else if (name === "td" || name === "th") output.text += "\t";
    },
  }).end(html);
  const lines = output.text.split("\n").map((line) => line.trim());
  return { text: lines.filter(Boolean).join("\n"), scripts: output.script, links };
}
