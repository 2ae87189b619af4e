import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeText, encodeText } from "./text-file.ts";

const STARTS = [[], [0xef, 0xbb, 0xbf], [0xff, 0xfe], [0xfe, 0xff], [0x61, 0], [0, 0x61]];

function savedAgain(bytes: Buffer): Buffer | undefined {
  const file = decodeText(bytes);
  return file && encodeText(file);
}

test("any text file is saved again byte for byte", () => {
  fc.assert(
    fc.property(fc.constantFrom(...STARTS), fc.uint8Array({ min: 1 }), (start, rest) => {
      const bytes = Buffer.from([...start, ...rest]);
      const saved = savedAgain(bytes);
      fc.pre(saved !== undefined);
      expect(saved).toEqual(bytes);
    }),
    { numRuns: 2000 },
  );
});

test.each([
  ["the bytes that Windows-1252 leaves undefined", [0x81, 0x8d, 0x8f, 0x90, 0x9d]],
  ["half of a surrogate pair in UTF-16LE", [0xff, 0xfe, 0x3d, 0xd8, 0x61, 0]],
  ["half of a surrogate pair in UTF-16BE", [0xfe, 0xff, 0xd8, 0x3d, 0, 0x61]],
])("a file keeps %s", (_name, bytes) => {
  expect(savedAgain(Buffer.from(bytes))).toEqual(Buffer.from(bytes));
});
