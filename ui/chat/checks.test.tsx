import { renderToStaticMarkup } from "react-dom/server";
import { expect, it } from "vitest";
import { Answer } from "./answer.tsx";
import { ClaimSummary } from "./claims.tsx";
import { KeyFactsList } from "./key-facts.tsx";

const words = (element) =>
  renderToStaticMarkup(element)
    .replace(/<[^>]+>/g, " ")
    .replace(/\s+/g, " ")
    .trim();

const text = "CVE-2024-1001 or 9.8";
const claims = [{ text: "CVE-2024-1001", start: 0, end: 13, status: "supported", evidence_id: "c", recorded: null }];
const unchecked = [{ text: "9.8", start: 17, end: 20 }];

it.each([
  [{ claims: [], unchecked: [] }, ""],
  [{ claims, unchecked: [] }, "1 value checked 1 supported 0 not checked"],
  [{ claims: [], unchecked }, "0 values checked 1 not checked"],
  [{ claims, unchecked: null }, "1 value checked 1 supported Any others were neither checked nor counted"],
])("sums up %j", (turn, expected) => {
  expect(words(<ClaimSummary turn={turn} />)).toBe(expected);
});

it("marks an unchecked value only on request, and never as a claim", () => {
  const turn = { text, claims, unchecked, tool_calls: [] };
  expect(renderToStaticMarkup(<Answer turn={turn} />)).toContain("</a> or 9.8</p>");
  expect(renderToStaticMarkup(<Answer turn={turn} showsUnchecked />)).toContain(
    '</a> or <span class="unchecked" title="Not checked">9.8</span>',
  );
});

it.each([
  [{ kev_checked: false }, "KEV unknown"],
  [{ kev_checked: true }, "Not listed in KEV"],
  [{ kev_checked: true, kev_as_of: "2024-01-02" }, "Not listed in KEV as of 2024-01-02"],
])("says what a missing KEV entry means with %j", (catalogue, expected) => {
  const facts = { id: "CVE-2024-1001", cvss: null, epss: null, kev: null, ...catalogue, fixes: [], evidence_id: "c" };
  expect(words(<KeyFactsList all={[facts]} />)).toContain(`No CVSS score found ${expected} No fixed version found`);
});
