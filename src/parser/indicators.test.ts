import { describe, expect, it } from "vitest";
import { ready } from "../../test/samples/parse.ts";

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
