import { idsIn } from "../ids.ts";
import type { Reader } from "./reader.ts";
import { below, textAt, visitElements, type XmlDocument } from "./xml.ts";

/** A .nessus file, from Nessus, Tenable Vulnerability Management or Security Center. */
export const nessusXml: Reader<XmlDocument> = {
  format: "nessus_xml",
  recognises: ({ root }) => root.startsWith("NessusClientData"),

  read(document, sink) {
    visitElements(document, {
      ReportItem(item) {
        const host = item.parent;
        const fqdn = below(host, "HostProperties", "tag").find(({ attributes }) => attributes.name === "host-fqdn");
        sink.add({ ids: idsIn(textAt(item, "cve")), assets: [host?.attributes.name], hostname: fqdn?.text });
      },
      ReportHost() {},
    });
  },
};
