import * as z from "zod";
import { isRecord } from "../../core/input.ts";
import { idsOrItself } from "../ids.ts";
import { OptionalText, optionalList, shaped } from "./json.ts";
import type { Reader, Row } from "./reader.ts";

// A vulnerability's own "Status" is not read: "fixed" there means that a fix exists.
const Vulnerability = z.object({
  VulnerabilityID: OptionalText,
  PkgName: OptionalText,
  InstalledVersion: OptionalText,
  FixedVersion: OptionalText,
});

const Results = optionalList(
  z.object({
    Target: OptionalText,
    Vulnerabilities: optionalList(Vulnerability),
    Misconfigurations: optionalList(z.unknown()),
    Secrets: optionalList(z.unknown()),
    ExperimentalModifiedFindings: optionalList(z.object({ Status: OptionalText, Finding: Vulnerability })),
  }),
);

const Resources = optionalList(z.object({ Namespace: OptionalText, Kind: OptionalText, Name: OptionalText, Results }));

const Report = z.object({
  ArtifactName: OptionalText,
  ArtifactType: OptionalText,
  Results,
  // A cluster's resources are under one of these, by Trivy's version and the kind of report.
  Resources,
  Findings: Resources,
  Vulnerabilities: Resources,
  Misconfigurations: Resources,
});

/** The report on an image, a folder, an SBOM or a cluster. Early versions wrote the list of results alone. */
export const trivyJson: Reader<unknown> = {
  format: "trivy_json",
  recognises: (json) =>
    Array.isArray(json) ? isResult(json[0]) : isRecord(json) && (isReport(json) || "ClusterName" in json),

  read(json, sink) {
    const report = shaped(Array.isArray(json) ? { Results: json } : json, Report);
    const resources = [report.Resources, report.Findings, report.Vulnerabilities, report.Misconfigurations].flat();
    const scans = [
      { results: report.Results, assetOf: (target: string) => assetOf(report, target) },
      ...resources.map(({ Namespace, Kind, Name, Results: results }) => ({
        results,
        assetOf: () => [Namespace, Kind, Name].filter(Boolean).join("/"),
      })),
    ];
    for (const scan of scans) {
      for (const result of scan.results) {
        const assets = [scan.assetOf(result.Target ?? "")];
        for (const vulnerability of result.Vulnerabilities) sink.add({ ...rowOf(vulnerability), assets });
        for (const { Status, Finding } of result.ExperimentalModifiedFindings)
          sink.add({ ...rowOf(Finding), assets, closedAs: Status ?? "ignored" });
        for (const _ of [...result.Misconfigurations, ...result.Secrets]) sink.add({ ids: [] });
      }
    }
  },
};

function isReport(json: Record<string, unknown>): boolean {
  return "ArtifactName" in json || (Array.isArray(json.Results) && isResult(json.Results[0]));
}

function isResult(json: unknown): boolean {
  return isRecord(json) && "Target" in json && ["Vulnerabilities", "Class", "Type"].some((key) => key in json);
}

/** An image is one asset. In a folder, each lockfile is. */
function assetOf({ ArtifactName: name, ArtifactType: type }: z.infer<typeof Report>, target: string): string {
  if (!name || name === ".") return target;
  if (name.endsWith(target)) return name;
  return type === "filesystem" || type === "repository" ? `${name.replace(/\/$/, "")}/${target}` : name;
}

function rowOf({ VulnerabilityID, PkgName, InstalledVersion, FixedVersion }: z.infer<typeof Vulnerability>): Row {
  return {
    ids: idsOrItself(VulnerabilityID ?? ""),
    package: { name: PkgName, version: InstalledVersion, fixed: FixedVersion },
  };
}
