import { idsIn } from "../ids.ts";
import { closedStatus } from "./fields.ts";
import type { Reader, Row } from "./reader.ts";
import { type Element, textAt, type Visitors, visitElements, type XmlDocument } from "./xml.ts";

type Finding = Row & { qid: string };

const FINDING_ELEMENTS = ["VULN", "PRACTICE", "INFO", "VULN_INFO", "DETECTION"];

/** The results of a scan, a report on hosts, or the API's list of detections, which names no CVE at all. */
export const qualysXml: Reader<XmlDocument> = {
  format: "qualys_xml",
  recognises: ({ root }) => /^(SCAN|ASSET_DATA_REPORT|HOST_LIST_VM_DETECTION_OUTPUT)$/.test(root),

  read(document, sink) {
    const onOpenHost: Finding[] = [];
    const findings: Finding[] = [];
    // A report on hosts gives only Qualys's own id (QID) for each finding, and explains those at its end.
    const glossary = new Map<string, string[]>();
    const addFinding = (finding: Element): void => {
      const status = textAt(finding, "VULN_STATUS") || textAt(finding, "STATUS");
      onOpenHost.push({ qid: textAt(finding, "QID"), ids: cvesOf(finding), closedAs: closedStatus(status) });
    };
    const closeHost = (address: string | undefined, name: string | undefined): void => {
      const hostname = name === "No registered hostname" ? undefined : name;
      for (const finding of onOpenHost.splice(0))
        findings.push({ ...finding, assets: [address || hostname], hostname });
    };
    const hostVisitors: Visitors =
      document.root === "SCAN"
        ? { IP: ({ attributes }) => closeHost(attributes.value, attributes.name) }
        : { HOST: (host) => closeHost(textAt(host, "IP") || textAt(host, "IPV6"), textAt(host, "DNS")) };
    visitElements(document, {
      ...Object.fromEntries(FINDING_ELEMENTS.map((name) => [name, addFinding])),
      ...hostVisitors,
      VULN_DETAILS: (details) => void glossary.set(textAt(details, "QID"), cvesOf(details)),
    });
    for (const { qid, ...row } of [...findings, ...onOpenHost])
      sink.add({ ...row, ids: [...row.ids, ...(glossary.get(qid) ?? [])] });
  },
};

function cvesOf(element: Element): string[] {
  return idsIn(`${textAt(element, "CVE_ID_LIST", "CVE_ID", "ID")}\n${element.attributes.cveid ?? ""}`);
}
