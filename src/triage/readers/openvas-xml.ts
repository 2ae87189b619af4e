import { excerpt } from "../../core/text.ts";
import { idsIn } from "../ids.ts";
import { messages } from "../messages.ts";
import type { Reader, Row } from "./reader.ts";
import { below, type Element, textAt, visitElements, type XmlDocument } from "./xml.ts";

/** A report of OpenVAS or Greenbone, as downloaded or as its API (GMP) gives it. */
export const openvasXml: Reader<XmlDocument> = {
  format: "openvas_xml",
  recognises: ({ root, text }) =>
    /^(report|results|get_(reports|results)_response)$/.test(root) && /<nvt[\s>]|<scan_run_status>/.test(text),

  read(document, sink) {
    let results = 0;
    visitElements(document, {
      result(result) {
        // A result, an override and a note each point to other results, which have no test of their own.
        if (below(result, "nvt").length === 0) return;
        results++;
        sink.add(rowOf(result));
      },
      scan_run_status({ text }) {
        if (text.trim() !== "Done") sink.note(messages.scan_unfinished({ status: excerpt(text, 40) }));
      },
      result_count(count) {
        // The download of a report holds only the page of results that was on the screen.
        const declared = Number(textAt(count, "filtered"));
        if (results > 0 && declared > results) sink.note(messages.fewer_than_declared({ declared, found: results }));
      },
    });
  },
};

function rowOf(result: Element): Row {
  const [test] = below(result, "nvt");
  const references = below(test, "refs", "ref").filter(({ attributes }) => attributes.type?.toLowerCase() === "cve");
  // Older versions list the ids in <cve>, and the CVE scanner gives one as the test's own.
  const named = [...references.map(({ attributes }) => attributes.id), textAt(test, "cve"), test?.attributes.oid];
  const isFalsePositive = textAt(result, "threat") === "False Positive" || Number(textAt(result, "severity")) === -1;
  return {
    ids: idsIn(named.join("\n")),
    assets: [textAt(result, "host")],
    hostname: textAt(result, "host", "hostname"),
    closedAs: isFalsePositive ? "False Positive" : undefined,
  };
}
