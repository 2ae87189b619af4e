import { Parser } from "htmlparser2";
import type { Content } from "../content.ts";

type Attributes = Record<string, string | undefined>;

/** Names of elements and attributes come without their prefix, which a document is free to choose. */
interface XmlVisitor {
  open?(name: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(name: string): void;
}

/** Streams a part past a visitor: a sheet can be far larger than memory. No entity is defined and none is fetched. */
export async function walkXml(content: Content, visitor: XmlVisitor): Promise<void> {
  const parser = new Parser(
    {
      onopentag(name, prefixed): void {
        const attributes: Attributes = Object.create(null);
        for (const key in prefixed) attributes[localName(key)] = prefixed[key];
        visitor.open?.(localName(name), attributes);
      },
      ontext: (text) => visitor.text?.(text),
      onclosetag: (name) => visitor.close?.(localName(name)),
    },
    { xmlMode: true },
  );
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const piece of content) {
    decoder ??= new TextDecoder(piece[0] === 0xff ? "utf-16le" : piece[0] === 0xfe ? "utf-16be" : "utf-8");
    parser.write(decoder.decode(piece, { stream: true }));
  }
  parser.end();
}

/** The text of each element by its name, for a part as flat as the one with title and author. */
export async function elementTexts(content: Content): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  let current = "";
  await walkXml(content, {
    open: () => (current = ""),
    text: (text) => (current += text),
    close: (name) => texts.set(name, current.trim()),
  });
  return texts;
}

function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}
