import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { codesOf, ready, textOf } from "../../../test/samples/parse.ts";

const logOf = (message) => [1, 2, 3].map((second) => `2026-01-01T00:00:0${second}Z app[7]: ${message}\n`).join("");
const RUSSIAN = "Ошибка входа: пользователь не найден в системе, проверьте имя и пароль";

describe("text", () => {
  it.each([
    ["utf-8", "señal 漢字 🔒"],
    ["utf-16le", "plain words"],
    ["utf-16be", "plain words"],
    ["utf-16le", RUSSIAN],
    ["windows-1252", "“accès refusé” à 5 €"],
    ["windows-1252", "contraseña"],
    ["windows-1252", "Größe überschritten"],
    ["windows-1250", "Błąd logowania: użytkownik nie został znaleziony, sprawdź hasło i spróbuj ponownie"],
    ["windows-1251", RUSSIAN],
    ["koi8-r", RUSSIAN],
    ["shift_jis", "ユーザーのログインに失敗しました。パスワードを確認してください"],
    ["gb18030", "用户登录失败，请检查您的用户名和密码是否正确，然后重新登录"],
    ["big5", "使用者登入失敗，請檢查您的帳號和密碼是否正確，然後重新登入"],
    ["euc-kr", "사용자 로그인에 실패했습니다. 비밀번호를 다시 확인하세요"],
  ])("is read from %s without a mark: %s", async (encoding, message) => {
    const result = await ready("a.log", iconv.encode(logOf(message), encoding));
    expect([result.files[0].type, textOf(result)]).toEqual(["text", logOf(message)]);
  });

  it.each(["utf-8", "utf-16le", "utf-16be", "utf-32le", "utf-32be"])(
    "loses its mark and CRLF in %s",
    async (encoding) => {
      const result = await ready("a.log", iconv.encode("漢字🔒\r\nb\rc", encoding, { addBOM: true }));
      expect([result.files[0].facts.encoding, textOf(result)]).toEqual([encoding, "漢字🔒\nb\nc"]);
    },
  );

  it("stays UTF-8 when it is cut inside a character", async () => {
    expect(textOf(await ready("a.log", Buffer.from("año señal ñ").subarray(0, -1)))).toBe("año señal \ufffd");
  });

  it("stays text with colour codes and the NULs that a crash leaves", async () => {
    const log = logOf("\x1b[31mfailed\x1b[0m");
    expect(textOf(await ready("a.log", `${log}${"\0".repeat(4096)}${log}`))).toBe(log + "\ufffd".repeat(4096) + log);
  });

  it.each([
    ["utf-8", "café\0ñ"],
    ["windows-1252", "Añoré el café\0 mañana sí\n"],
    ["utf-8", `línea uno\nlínea d${"\0".repeat(4000)}`],
  ])("stays text with a stray NUL or a run of them, however short it is (%#)", async (encoding, text) => {
    expect(textOf(await ready("a.txt", iconv.encode(text, encoding)))).toBe(text.replaceAll("\0", "\ufffd"));
  });

  it.each(["nw", "wn", "nwwwwwnw", "nnnnnnnnnnnnnnnnnnnw"])(
    "is read whole where lines of UTF-16 and of single bytes take turns: %s",
    async (turns) => {
      const lines = [...turns].map((turn) => Buffer.from("el café is open\r\n", turn === "w" ? "utf16le" : "latin1"));
      expect(textOf(await ready("a.log", Buffer.concat(lines)))).toBe("el café is open\n".repeat(turns.length));
    },
  );

  it("may be empty", async () => {
    const result = await ready("a.pdf", "");
    expect([result.files[0].type, result.files[0].entropy, result.warnings]).toEqual(["empty", 0, []]);
  });

  it.each(["MZ is a country code\n", "from: a\nto: b\nsubject: c\n", "GIF89a is a format\n", 'magic = "%PDF-1.4 "\n'])(
    "is not mistaken for what it mentions: %j",
    async (text) => expect((await ready("a", text)).files[0].type).toBe("text"),
  );

  it("is rebuilt exactly from its chunks, each of which knows its line", async () => {
    const run = fc.tuple(fc.constantFrom("x", "word ", "🔒", "\n", "a,b\n"), fc.nat(1500));
    const check = async (runs) => {
      const text = runs.map(([piece, count]) => piece.repeat(count)).join("");
      let before = "";
      for (const chunk of (await ready("a.txt", text)).chunks) {
        expect(chunk.line).toBe(before.split("\n").length);
        expect(chunk.text.length).toBeLessThanOrEqual(2000);
        expect(chunk.text).not.toMatch(/[\ud800-\udfff]/u);
        before += chunk.text;
      }
      expect(before).toBe(text);
    };
    await fc.assert(fc.asyncProperty(fc.array(run, { maxLength: 8 }), check), { seed: 1, numRuns: 50 });
  });
});

describe("a file of no known format", () => {
  it("gives hashes, entropy and printable strings, and says that this is all", async () => {
    const bytes = Buffer.concat([
      Buffer.from("\0\x01short\0long enough\x02\x02\x02"),
      Buffer.from("wide string", "utf16le"),
    ]);
    const result = await ready("a.bin", Buffer.concat([Buffer.alloc(40), bytes]));
    expect([result.files[0].type, textOf(result), codesOf(result)]).toEqual([
      "data",
      "long enough\nwide string\n",
      ["not_inspected"],
    ]);
  });

  it("has the hashes and entropy that the standards give", async () => {
    expect((await ready("a", "abc")).files[0]).toMatchObject({
      hashes: {
        md5: "900150983cd24fb0d6963f7d28e17f72",
        sha1: "a9993e364706816aba3e25717850c26c9cd0d89d",
        sha256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
      },
      entropy: 1.585,
    });
    expect((await ready("a", Buffer.from([...Array(256).keys()]))).files[0].entropy).toBe(8);
  });
});
