/** The name, the original path, two flags and the temporary path of a file dropped into a document, then its size. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: the layout is binary.
const PACKAGE_HEADER = /^\x02\0([^\0]*)\0[^\0]*\0.{8}[^\0]*\0/s;

/** The file inside an OLE "Package" object. Any other object is returned as it is. */
export function unwrapPackagedFile(object: Buffer): { fileName: string; content: Buffer } {
  const header = PACKAGE_HEADER.exec(object.toString("latin1", 0, 4096));
  const start = (header?.[0].length ?? 0) + 4;
  if (!header || start > object.length) return { fileName: "object", content: object };
  return { fileName: header[1] || "object", content: object.subarray(start, start + object.readUInt32LE(start - 4)) };
}
