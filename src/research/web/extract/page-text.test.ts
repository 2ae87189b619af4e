import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { pageText } from "./page-text.ts";

const read = (html: string, format = "markdown") =>
  pageText({ bytes: Buffer.from(html), kind: "html", contentType: "text/html", format });
const PROSE =
  "<p>The maintainers found a flaw in the parser, fixed it the same day, and thanked the reporter for the care taken.</p>".repeat(
    6,
  );
const page = (article: string, beside = "") =>
  `<!doctype html><html><head><title>A flaw</title><script>track()</script></head><body><nav><a href="/">Home</a></nav>
   <div class="cookie-banner">We use cookies</div><main><article>${article}</article>${beside}</main><footer>Imprint</footer></body></html>`;

describe("character sets", () => {
  const latin1 = (text: string) => Buffer.from(text, "latin1");
  it.each([
    ["the header's", "html", "text/html; charset=iso-8859-1", latin1("ejecuci\xf3n"), "ejecución"],
    ["a meta tag's", "html", "text/html", latin1('<meta charset="shift_jis">\x93\xfa\x96\x7b'), "日本"],
    [
      "http-equiv's",
      "html",
      "",
      latin1('<meta content="text/html; charset=koi8-r" http-equiv=Content-Type>\xc4\xc1'),
      "да",
    ],
    ["the header's over a meta tag's", "html", "text/html;charset=UTF-8", Buffer.from("<meta charset=gbk>ñ"), "ñ"],
    [
      "a byte order mark's over the header's",
      "text",
      "text/plain; charset=latin1",
      Buffer.from("\ufeffñ", "utf16le"),
      "ñ",
    ],
    ["no commented-out one", "html", "text/html", Buffer.from("<!-- <meta charset=gbk> -->ñ"), "ñ"],
    ["no unknown one", "html", "text/html; charset=nonsense", Buffer.from("<meta charset=utf-16>ñ"), "ñ"],
    ["Windows-1252 for what is not UTF-8", "text", "text/plain", latin1("\x93\x80\x94"), "“€”"],
    ["Windows-1252 under an unknown name", "text", "text/plain; charset=nonsense", latin1("ni\xf1o"), "niño"],
    [
      "UTF-8 that starts late",
      "html",
      "text/html",
      Buffer.from(`<script>${"x;".repeat(150_000)}</script>José`),
      "José",
    ],
    ["an XML declaration's", "xml", "", latin1('<?xml encoding="latin1"?>\xf1'), '<?xml encoding="latin1"?>ñ'],
  ])("uses %s", (_, kind, contentType, bytes, text) => {
    expect(pageText({ bytes, kind, contentType, format: "text" }).text).toBe(text);
  });
});

describe("what is kept", () => {
  it("gives an article without its frame, sidebar, teasers and hidden text", () => {
    const extras =
      '<p hidden>Unseen</p><p style="display: none">Unseen</p><p>Read more: <a href="/b">Ten other flaws to know</a></p>';
    const { title, text } = read(page(PROSE + extras, "<aside>Most read</aside>"));
    expect(title).toBe("A flaw");
    expect(text).toBe(read(PROSE).text);
    expect(text.split("\n\n")).toHaveLength(6);
  });

  it.each([
    ["an id in a sidebar", "<aside><b>CVE</b><div>CVE-2031-12345</div></aside>", "CVE-2031-12345"],
    ["an id in a box for sharing", '<div class="share">GHSA-aaaa-bbbb-cccc</div>', "GHSA-aaaa-bbbb-cccc"],
    ["code in a comment", '<div class="comment"><pre>make fix</pre></div>', "```\nmake fix\n```"],
    [
      "a cell that spans rows, in each",
      "<div><table><tr><th>Name<th>Fixed<tr><td rowspan=2>acme<td>1.2<tr><td>2.4</table></div>",
      "| acme | 2.4 |",
    ],
    ["a table outside the article", "<div><table><tr><th>Fixed<th>On<tr><td>2.1<td>May</table></div>", "| 2.1 | May |"],
  ])("keeps %s", (_, beside, kept) => {
    const { text } = read(page(PROSE, beside));
    expect(text).toContain(kept);
    expect(text).not.toMatch(/Home|cookies|Imprint/);
  });

  it("keeps an id that only the headline has, and still drops the sidebar", () => {
    const html = page(`<h1>CVE-2031-12345 in the parser</h1>${PROSE}`, "<aside>Most read</aside>");
    const { text } = read(html.replace("A flaw", "CVE-2031-12345 in the parser"));
    expect(text).toMatch(/^# CVE-2031-12345 in the parser\n/);
    expect(text).not.toContain("Most read");
  });

  it("keeps a section whose heading sounds like boilerplate, and a comment in code", () => {
    const code = '<pre><code class="language-js"><span class="token comment">// why</span>\n  run()</code></pre>';
    const { text } = read(page(`${PROSE}<section id="cookies"><h2>Cookies</h2><p>Set Secure.</p></section>${code}`));
    expect(text).toContain("## Cookies\n\nSet Secure.\n\n```js\n// why\n  run()\n```");
  });

  it("gives the text of a page that is nothing but frame, or is nested without end", () => {
    expect(read("<nav><a href='/'>Home</a></nav>").text).toBe("Home");
    expect(read(`${"<div>".repeat(900)}deep`).text).toBe("deep");
    expect(read(`<script>a<b</script>${"<div>".repeat(500_000)}deeper &amp; deeper`).text).toBe("deeper & deeper");
  });

  it("leaves JSON as it is, and refuses a binary file under any label", () => {
    const job = { kind: "json", contentType: "", format: "markdown" };
    expect(pageText({ ...job, bytes: Buffer.from('{"a":"<b>"}') }).text).toBe('{"a":"<b>"}');
    expect(() => pageText({ ...job, kind: "unlabelled", bytes: Buffer.from("%PDF-1.7") })).toThrow("binary file");
  });

  it("does not let a cell that spans rows multiply the page", () => {
    const html = `<table><tr><td rowspan=200>${"word ".repeat(400)}<td>a${"<tr><td>b".repeat(199)}</table>`;
    expect(read(html).text.length).toBeLessThan(html.length * 5);
  });

  it("reads any soup of tags", () => {
    const tags =
      "<p> </p> <table> <tr> <td> </table> <pre> <ul> <li> <h1> <a> <code> <title> </body> <x:y> <!-- word CVE-2031-1234";
    const piece = fc.constantFrom(...tags.split(" "), PROSE);
    fc.assert(
      fc.property(
        fc.array(piece, { maxLength: 40, size: "max" }),
        (soup) => typeof read(soup.join("")).text === "string",
      ),
    );
  });
});

describe("how it is written", () => {
  it.each([
    [
      "<h2>Fix</h2><p>Run <code>a `b`</code> now<br>or later",
      "## Fix\n\nRun `` a `b` `` now\nor later",
      "Fix\n\nRun a `b` now\nor later",
    ],
    ['<ol start="3"><li>a<ul><li>b</ul><li>c</ol>', "3. a\n\n   - b\n4. c", "a\n\nb\nc"],
    [
      "<table><tr><td colspan=2>a|b<tr><td>1<td><p>2<p>3</table>",
      "| a\\|b |  |\n| --- | --- |\n| 1 | 2 3 |",
      "a|b\t\n1\t2 3",
    ],
    [
      "<table><tr><th>Name<th>Fixed<th>On<tr><td rowspan=2>acme<td>1.2<td rowspan=9>May<tr><td>2.4</table>",
      "| Name | Fixed | On |\n| --- | --- | --- |\n| acme | 1.2 | May |\n| acme | 2.4 | May |",
      "Name\tFixed\tOn\nacme\t1.2\tMay\nacme\t2.4\tMay",
    ],
    ["<pre>\n  if a &lt; b:\n    ```</pre>", "````\n  if a < b:\n    ```\n````", "  if a < b:\n    ```"],
    ["<pre><div>a</div><div>b</div></pre>", "```\na\nb\n```", "a\nb"],
    ['<blockquote>a <a href="https://example.org">link</a><img alt="x"></blockquote>', "> a link", "a link"],
  ])("%s", (html, markdown, text) => {
    expect(read(html).text).toBe(markdown);
    expect(read(html, "text").text).toBe(text);
  });
});
