import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { type Entry, readChain, seal, verify } from "./chain.ts";

const TIME = "2030-01-01T00:00:00.000Z";

function linesOf(texts: string[]): string[] {
  let previous: Entry | undefined;
  return texts.map((text) => {
    const { line, entry } = seal({ type: "note", text }, previous, TIME, "ann");
    previous = entry;
    return line;
  });
}
const check = (lines: string[], head?: string) => verify(readChain(`${lines.join("\n")}\n`), head);

describe("for any log", () => {
  const texts = fc.array(fc.string({ unit: "binary" }), { minLength: 3, maxLength: 8 });

  it("passes as it was written, also with Windows line ends", () => {
    fc.assert(
      fc.property(texts, (notes) => check(linesOf(notes)).ok && check(linesOf(notes).map((line) => `${line}\r`)).ok),
    );
  });

  it("names an entry in which any character was changed, added or dropped", () => {
    const edit = fc.record({ entry: fc.nat(), at: fc.nat(), drop: fc.nat(1), add: fc.string({ maxLength: 1 }) });
    fc.assert(
      fc.property(texts, edit, (notes, { entry, at, drop, add }) => {
        const lines = linesOf(notes);
        const index = entry % lines.length;
        const line = lines[index]!;
        const changed = line.slice(0, at % line.length) + add + line.slice((at % line.length) + drop);
        fc.pre(changed !== line);
        expect(check(lines.with(index, changed)).flaw).toMatchObject({ kind: "altered", entry: index + 1 });
      }),
      { numRuns: 1000 },
    );
  });

  it("names an entry that was removed, moved, repeated, or changed and hashed again", () => {
    fc.assert(
      fc.property(texts, fc.nat(), (notes, pick) => {
        const lines = linesOf(notes);
        const at = pick % (lines.length - 1);
        const entry = at + 1;
        expect(check(lines.toSpliced(at, 1)).flaw).toMatchObject({ kind: "missing", entry });
        expect(check(lines.toSpliced(at, 2, lines[at + 1]!, lines[at]!)).flaw).toMatchObject({
          kind: "reordered",
          entry,
        });
        expect(check(lines.toSpliced(at, 0, lines[at]!)).flaw).toMatchObject({ kind: "reordered", entry: entry + 1 });
        const forged = linesOf(notes.with(at, `${notes[at]}!`))[at]!;
        expect(check(lines.with(at, forged)).flaw).toMatchObject({ kind: "altered", entry });
      }),
    );
  });

  it("catches shortening and rewriting only with a kept head", () => {
    fc.assert(
      fc.property(texts, (notes) => {
        const head = check(linesOf(notes)).head!;
        for (const forged of [linesOf(notes).slice(0, -1), linesOf(notes.with(0, `${notes[0]}!`))]) {
          expect(check(forged).ok).toBe(true);
          expect(check(forged, head).flaw?.kind).toBe("head_mismatch");
        }
        expect(check(linesOf([...notes, "later"]), head)).toMatchObject({ ok: true, entries_after_head: 1 });
      }),
    );
  });
});

it("fails an empty log, and refuses a head that is no hash", () => {
  expect(check([]).flaw?.kind).toBe("missing");
  expect(() => check(linesOf(["a"]), "abc")).toThrow("64 hex digits");
});

it("still reads an entry of format 1", () => {
  expect(
    check([
      '{"v":1,"seq":1,"time":"2030-01-01T00:00:00.000Z","user":"ann","type":"note","text":"señal","prev":"0000000000000000000000000000000000000000000000000000000000000000","hash":"a4edf8e2ca421ffb0f52694d6f78268fd329e1dadccc121809b55b16cc206311"}',
    ]).ok,
  ).toBe(true);
});
