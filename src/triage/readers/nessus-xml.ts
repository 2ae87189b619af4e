import { idsIn } from "../ids.ts";
import type { Reader } from "./reader.ts";
import { below, textAt, visitElements, type XmlDocument } from "./xml.ts";

/** A .nessus file, from Nessus, Tenable Vulnerability Management or Security Center. */
export const nessusXml: Reader<XmlDocument> = {
  format: "nessus_xml",
  recognises: ({ root }) => root.startsWith("NessusClientData"),

  read(document, sink) {
    const findings: string[][] = [];
    visitElements(document, {
      ReportItem: (item) => void findings.push(idsIn(textAt(item, "cve"))),
      ReportHost(host) {
        const fqdn = below(host, "HostProperties", "tag").find(({ attributes }) => attributes.name === "host-fqdn");
        for (const ids of findings.splice(0)) sink.add({ ids, assets: [host.attributes.name], hostname: fqdn?.text });
      },
    });
  },
};
