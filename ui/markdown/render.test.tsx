import fc from "fast-check";
import { renderToStaticMarkup } from "react-dom/server";
import { describe, expect, it } from "vitest";
import { withEdges } from "./marks.ts";
import { renderMarkdown } from "./render.tsx";

function html(source: string, marked: string[] = [], mayLink = (href) => href.startsWith("https://ok.example/")) {
  const ranges = marked.map((text) => ({
    start: source.lastIndexOf(text),
    end: source.lastIndexOf(text) + text.length,
  }));
  const mark = ({ range, text }) => (
    <>
      «{range}:{text}»
    </>
  );
  return renderToStaticMarkup(renderMarkdown(withEdges(source, ranges), { breaks: true, mayLink, mark }));
}

describe("Markdown", () => {
  it.each([
    ["a **b** `c<d`", "<p>a <strong>b</strong> <code>c&lt;d</code></p>"],
    ["# Title\n#### Small", "<h2>Title</h2><h3>Small</h3>"],
    ["3. a\n4. b", '<ol start="3"><li>a</li><li>b</li></ol>'],
    ["- [x] done", "<ul><li>☑ done</li></ul>"],
    ["a &amp; b &#233; &unknown; &#0;", "<p>a &amp; b é &amp;unknown; &amp;#0;</p>"],
    ["use ~1.2 or~ 1.3, ~~not 1.1~~", "<p>use ~1.2 or~ 1.3, <del>not 1.1</del></p>"],
    ["a <b onclick=x>b</b>", "<p>a &lt;b onclick=x&gt;b&lt;/b&gt;</p>"],
    ["![a](https://ok.example/a.png)", "<p>![a](https://ok.example/a.png)</p>"],
    ["[a](https://no.example/)", '<p>a<span class="dead-link"> (https://no.example/)</span></p>'],
    ["https://no.example/", "<p>https://no.example/</p>"],
  ])("renders %j", (source, expected) => {
    expect(html(source)).toBe(expected);
  });

  it("links an allowed address, without telling it where the reader came from", () => {
    expect(html("[a](https://ok.example/a)")).toMatch(
      /<a href="https:\/\/ok\.example\/a" .*rel="noopener noreferrer">a<\/a>/,
    );
  });

  it.each(["javascript:void(0)", "data:text/html,a", "http://abc.onion/", "http://abc.ONION./", "/status"])(
    "never links %s, whatever is allowed",
    (href) => {
      expect(html(`[a](${href})`, [], () => true)).not.toContain("<a");
    },
  );

  it("shows deeply nested text without failing", () => {
    expect(html(`${">".repeat(5000)} deep`)).toContain("deep");
  });

  it("makes only its own elements, whatever the text", () => {
    const pieces = [
      "<img src=x>",
      "<script>",
      "</p>",
      "![",
      "[",
      "](",
      "https://no.example/",
      ")",
      "`",
      "```",
      "*",
      "\n",
      "\n\n",
      "|",
      "-",
      ">",
      " ",
      "a",
      "&lt;",
      "\ufdd0",
      "0",
      "\ufdd1",
    ];
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces), { size: "medium" }), (parts) => {
        const own =
          /<\/?(p|h2|h3|ul|ol|li|blockquote|strong|em|del|code|pre|div|span|table|thead|tbody|tr|th|td|hr|br)\b[^>]*>/g;
        expect(html(parts.join("")).replace(own, "")).not.toMatch(/[<«]/);
      }),
    );
  });
});

describe("marked ranges", () => {
  it.each([
    ["9.8 is not 9.8", ["9.8"], "<p>9.8 is not «0:9.8»</p>"],
    ["😀 **97%**.", ["97%"], "<p>😀 <strong>«0:97%»</strong>.</p>"],
    ["It is not **in KEV** now", ["not **in KEV"], "<p>It is «0:not »<strong>«0:in KEV»</strong> now</p>"],
    ["**CVSS:** 9.8", ["CVSS:** 9.8"], "<p><strong>«0:CVSS:»</strong>«0: 9.8»</p>"],
    ["> a\r\n> - `2.4.1`", ["2.4.1"], "<blockquote><p>a</p><ul><li><code>«0:2.4.1»</code></li></ul></blockquote>"],
    ["a then b", ["b", "a"], "<p>«1:a» then «0:b»</p>"],
    ["a b c", ["a b", "b c"], "<p>«0:a b» c</p>"],
  ])("in %j", (source, marked, expected) => {
    expect(html(source, marked)).toBe(expected);
  });

  it("marks a table's cell", () => {
    expect(html("| a | b |\n|---|---|\n| x \\| y | 9.8 |", ["9.8"])).toContain("<td>x | y</td><td>«0:9.8»</td>");
  });

  it("leaves an address whole when a range lies in it", () => {
    expect(html("[a](https://ok.example/CVE-1) b", ["CVE-1"])).toMatch(
      /href="https:\/\/ok\.example\/CVE-1".*>a<\/a> b</,
    );
  });

  it.each([
    ["See https://ok.example/a.", "<p>See <a>«0:https://ok.example/a»</a>.</p>"],
    ["(**https://ok.example/a**)", "<p>(<strong><a>«0:https://ok.example/a»</a></strong>)</p>"],
    ["See <https://ok.example/a>.", "<p>See <a>«0:https://ok.example/a»</a>.</p>"],
    ["[the *note*](https://ok.example/a) b", "<p><a>«0:the <em>note</em>»</a> b</p>"],
    ['[note](<https://ok.example/a> "A title") b', "<p><a>«0:note»</a> b</p>"],
    ["[note](https://no.example/a) b", '<p>note<span class="dead-link"> «0:(https://no.example/a)»</span> b</p>'],
    ["[https://no.example/a](https://no.example/a) b", "<p>«0:https://no.example/a» b</p>"],
    ["See <https://no.example/a>.", "<p>See «0:https://no.example/a».</p>"],
    ["## `https://ok.example/a`", "<h2><code>«0:https://ok.example/a»</code></h2>"],
  ])("marks the address in %j, and links no more and no less than before", (source, expected) => {
    const shown = html(source, [/https:\/\/\w+\.example\/a/.exec(source)[0]]);
    expect(shown.replace(/<a href="https:\/\/ok\.example\/a" [^>]*>/, "<a>")).toBe(expected);
  });

  it("marks a link's label and its address apart", () => {
    const shown = html("[CVE-1 note](https://ok.example/a)", ["CVE-1", "https://ok.example/a"]);
    expect(shown).toContain(">«1:«0:CVE-1» note»</a>");
  });

  it.each(["\ufdd00\ufdd1fake\ufdd2", "&#xFDD0;0&#xFDD1;fake&#xFDD2;"])("cannot be forged by %j", (forgery) => {
    expect(html(`${forgery} real`, ["real"]).match(/«.*?»/g)).toEqual(["«0:real»"]);
  });
});
