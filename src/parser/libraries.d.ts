/** The parts that the parser uses of libraries that ship without types. */

declare module "unbzip2-stream/lib/bit_iterator.js" {
  export interface Bits {
    (count: number): number;
    bytesRead: number;
  }
  export default function bitIterator(nextBuffer: () => Uint8Array): Bits;
}

declare module "unbzip2-stream/lib/bzip2.js" {
  import type { Bits } from "unbzip2-stream/lib/bit_iterator.js";

  const bzip2: {
    /** Returns the block size, in hundreds of thousands of bytes. */
    header(bits: Bits): number;
    /** Decodes one block. Returns the checksum so far, or null at the end of a stream. */
    decompress(bits: Bits, write: (byte: number) => void, work: Int32Array, size: number, sum: number): number | null;
  };
  export default bzip2;
}

declare module "word-extractor" {
  type Part = (options: { filterUnicode: boolean; includeFooters?: boolean }) => string;

  export default class WordExtractor {
    extract(
      bytes: Buffer,
    ): Promise<
      Record<`get${"Body" | "Headers" | "Footers" | "Footnotes" | "Endnotes" | "Annotations" | "Textboxes"}`, Part>
    >;
  }
}

declare module "@devicefarmer/adbkit-apkreader/lib/apkreader/parser/binaryxml.js" {
  export interface XmlElement {
    nodeName: string;
    attributes?: { name: string; value: string | null; typedValue: { value: unknown } }[];
    childNodes?: XmlElement[];
  }
  export default class BinaryXmlParser {
    constructor(bytes: Buffer);
    parse(): XmlElement | null;
  }
}
