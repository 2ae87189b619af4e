import { folded } from "../../core/text.ts";

/** What people and scanners call the columns of a table and the keys of JSON, in `fieldKey` form, the best first. */

const words = (list: string): string[] => list.split(/\s+/);

export const ASSET_FIELDS = words(`host hosts hostname asset assets assetname affectedhost affectedhosts affectedasset
  affectedassets affectedsystem affectedsystems device devicename computer computername machine machinename server servers
  servername fqdn dnsname dns ip ips ipaddress ipv4 hostip assetip assetipaddress assethostname address endpoint endpoints
  target image imagename containerimage resource resourcename resourceid instance instanceid node system configurationitem
  repository repo application equipo servidor activo direccionip`);

export const ID_FIELD =
  /^(?:(?:definition|plugin|vuln|vulnerability|vulnerabilities|related|associated)?cves?(?:ids?|number|name|list)?|(?:vuln|vulnerability|advisory|ghsa)ids?|ghsa|aliases|identifiers?)$/;

/** These name the finding, and stand in where no field for ids has one. */
export const TITLE_FIELD =
  /^(?:id|name|title|summary|subject|finding|issue|advisory|vuln|vulns|vulnerabilit(?:y|ies)|vulnerabilidad(?:es)?|(?:vuln|vulnerability|finding|plugin|issue)(?:name|title))$/;

/** An id in one of these is another finding's, or background reading. */
export const MENTION_FIELD = /descrip|details?$|refer|seealso|links?$|urls?$|^related$|solution|remediation|output/;

export const PACKAGE_FIELDS = words(
  "package packagename pkgname pkg library component componentname softwarename paquete",
);
export const VERSION_FIELDS = words(
  "installedversion packageversion componentversion softwareversion installed version",
);
export const FIX_FIELDS = words("fixedversion fixedversions fixversion fixedin fixedinversion patchedversion");
export const STATUS_FIELDS = words("status state vulnstatus vulnerabilitystate findingstatus resolution estado");

const CLOSED = new Set(
  words(`fixed closed resolved remediated mitigated patched falsepositive notaffected notapplicable suppressed ignored
    dismissed accepted riskaccepted acceptedrisk corregido corregida cerrado cerrada resuelto resuelta falsopositivo`),
);

/** "CVE ID", "cve_id" and "definition.cve" without their case, accents and punctuation. */
export function fieldKey(name: string): string {
  return folded(name).replace(/\(s\)|[^a-z\d]/g, "");
}

/** The status, if it says that a finding needs no action. Any word that is not known leaves it open. */
export function closedStatus(status: string | undefined, { namesFix = false } = {}): string | undefined {
  if (!status) return undefined;
  const key = fieldKey(status);
  // Beside a field for the fixed version, "fixed" is Trivy's and Grype's word for "a fix exists".
  return CLOSED.has(key) && !(namesFix && key === "fixed") ? status : undefined;
}

/** The assets of a field that may list several. */
export function assetsIn(field: string | undefined): string[] {
  return field ? field.split(/[,;\n]/) : [];
}
