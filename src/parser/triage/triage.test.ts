import { describe, expect, it } from "vitest";
import { tar, zip } from "../../../test/samples/archives.ts";
import { docx, pdf } from "../../../test/samples/documents.ts";
import { elf, pe } from "../../../test/samples/executables.ts";
import { codesOf, ready } from "../../../test/samples/parse.ts";

describe("names", () => {
  it.each([
    ["invoice.pdf", pe(), ["extension_mismatch"]],
    ["photo.JPG", zip({ a: "" }), ["extension_mismatch"]],
    ["notes.txt", elf(), ["extension_mismatch"]],
    ["report.doc", "{\\rtf1 text}", ["extension_mismatch"]],
    ["scan.pdf", "<html><body>Sign in</body></html>", ["extension_mismatch"]],
    ["report.docx", zip({ a: "" }), ["extension_mismatch"]],
    ["invoice.pdf   .exe", pe(), ["deceptive_name"]],
    ["invoice\u202efdp.exe", pe(), ["deceptive_name"]],
    ["setup.v2.exe", pe(), []],
    ["report.zip", docx(""), []],
    ["download", pdf("text"), []],
    ["sample.constructor", pe(), []],
  ])("%s", async (name, bytes, codes) => {
    expect(codesOf(await ready(name, bytes))).toEqual(codes);
    expect(codesOf(await ready("a.zip", zip({ [name]: bytes })))).toEqual(codes);
  });

  it.each([
    ["../up", true],
    ["a/../../up", true],
    ["..\\up", true],
    ["/etc/absolute", true],
    ["C:\\absolute", true],
    ["a/../inside", false],
    ["./..dots..", false],
  ])("%s climbs out: %s", async (path, climbs) => {
    for (const archive of [zip({ [path]: "text" }), tar({ [path]: "text" })]) {
      const result = await ready("archive", archive);
      expect([result.files[1].path, codesOf(result)]).toEqual([path, climbs ? ["path_traversal"] : []]);
    }
  });

  it.each([
    ["../../outside", true],
    ["/etc", true],
    ["../beside", false],
  ])("a link to %s climbs out: %s", async (target, climbs) => {
    for (const archive of [zip([{ name: "a/b", content: target, link: true }]), tar({ "a/b": { linkTo: target } })]) {
      const result = await ready("archive", archive);
      expect(result.files[1]).toMatchObject({ kind: "link", facts: { link_target: target } });
      expect(codesOf(result)).toEqual(climbs ? ["path_traversal"] : []);
    }
  });

  it("counts the warnings that it leaves out", async () => {
    const { warnings } = await ready(
      "a.zip",
      zip(Array.from({ length: 30 }, (_, n) => ({ name: `../${n}`, content: "" }))),
    );
    expect([warnings.length, warnings.at(-1).message]).toEqual([26, "5 more warnings of this kind are left out."]);
  });

  it("says so when an archive is appended to a program", async () => {
    const { files } = await ready("a.exe", Buffer.concat([pe(), zip({ a: "text" })]));
    expect(files[0].not_inspected).toContain("zip archive is appended");
  });
});

describe("indicators", () => {
  it.each([
    ["(see https://a.example.org/x.php?q=1).", ["url hxxps://a[.]example[.]org/x.php?q=1", "domain a[.]example[.]org"]],
    ["http://192.0.2.9:8080/a", ["url hxxp://192[.]0[.]2[.]9:8080/a", "ip 192[.]0[.]2[.]9"]],
    [
      "ftp://me:tulips@files.example/",
      ["url fxp://me:[redacted password in a URL]@files[.]example/", "domain files[.]example"],
    ],
    [
      "http://a.test/?u=http://b.test/",
      ["url hxxp://a[.]test/?u=hxxp://b[.]test/", "domain a[.]test", "domain b[.]test"],
    ],
    ["Example.COM, example.com and ana@corp.pl.", ["domain example[.]com", "domain corp[.]pl"]],
    ["from 2001:db8::7 and 198.51.100.7.", ["ip 2001[:]db8[:][:]7", "ip 198[.]51[.]100[.]7"]],
    ["setup.py user.id re.test(x) 1.2.3 1.2.3.4.5 256.1.1.1 Chrome/120.0.0.0 12:30:45 std::add", []],
  ])("%s", async (text, expected) => {
    const { indicators } = await ready("a.txt", `\n${text}`);
    expect(indicators.map(({ kind, defanged }) => `${kind} ${defanged}`).sort()).toEqual(expected.sort());
    expect(indicators.filter(({ line }) => line !== 2)).toEqual([]);
  });

  it("counts those past a thousand of a kind", async () => {
    const result = await ready("a.txt", Array.from({ length: 1003 }, (_, n) => `h${n}.example`).join("\n"));
    expect([result.indicators.length, result.indicators_left_out]).toEqual([1000, 3]);
  });
});
