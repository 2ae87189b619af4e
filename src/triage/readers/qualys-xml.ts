import { idsIn } from "../ids.ts";
import { closedStatus } from "./fields.ts";
import type { Reader, Row } from "./reader.ts";
import { type Element, textAt, visitElements, type XmlDocument } from "./xml.ts";

/** The results of a scan, a report on hosts, or the API's list of detections, which names no CVE at all. */
export const qualysXml: Reader<XmlDocument> = {
  format: "qualys_xml",
  recognises: ({ root }) => /^(SCAN|ASSET_DATA_REPORT|HOST_LIST_VM_DETECTION_OUTPUT)$/.test(root),

  read(document, sink) {
    // A report on hosts gives only Qualys's own id (QID) for each finding, and explains those at its end.
    const findings: (Row & { qid: string })[] = [];
    const glossary = new Map<string, string[]>();
    const onHost = (finding: Element): void => {
      const status = textAt(finding, "VULN_STATUS") || textAt(finding, "STATUS");
      findings.push({
        qid: textAt(finding, "QID"),
        ids: cvesOf(finding),
        ...hostOf(finding),
        closedAs: closedStatus(status),
      });
    };
    visitElements(document, {
      VULN: onHost,
      PRACTICE: onHost,
      INFO: onHost,
      VULN_INFO: onHost,
      DETECTION: onHost,
      VULN_DETAILS: (details) => void glossary.set(textAt(details, "QID"), cvesOf(details)),
    });
    for (const { qid, ...row } of findings) sink.add({ ...row, ids: [...row.ids, ...(glossary.get(qid) ?? [])] });
  },
};

function cvesOf(element: Element): string[] {
  return idsIn(`${textAt(element, "CVE_ID_LIST", "CVE_ID", "ID")}\n${element.attributes.cveid ?? ""}`);
}

function hostOf(finding: Element): Pick<Row, "assets" | "hostname"> {
  for (let host = finding.parent; host; host = host.parent) {
    const { value, name } = host.attributes;
    if (host.name === "IP") return { assets: [value], hostname: name === "No registered hostname" ? undefined : name };
    if (host.name !== "HOST") continue;
    const hostname = textAt(host, "DNS");
    return { assets: [textAt(host, "IP") || textAt(host, "IPV6") || hostname], hostname };
  }
  return {};
}
