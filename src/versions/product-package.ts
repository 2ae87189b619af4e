/** A version that may be that of a distribution's package. */
export interface PackageVersion {
  upstream: string;
  /** What follows the hyphen, if a vendor's own version could end the same way: "3" in 9.6p1-3, "r0" in 9.6_p1-r0. */
  plainRevision?: string;
}

const EPOCH = /^\d{1,2}:(?=\d)/;
/** What only Debian, Ubuntu and the RPM distributions put in a version. */
const DISTRIBUTION =
  /ubuntu|debian|raspbian|[+~.](?:deb\d|bpo|dfsg|ds\d?\b|really|nmu|b\d+$)|\dbuild\d+$|[.+_](?:el|fc|amzn|mga|oe|ph|azl|cm)\d|-(?:lp|bp)?15\d{1,4}\.\d+\.\d|-\d+-(?:generic|amd64|arm64|aws|azure|gcp|cloud|lowlatency|pve)|\.(?:x86_64|aarch64|noarch|i686)$/i;
const PLAIN_REVISION = /^(.+)-(r?\d{1,3}(?:\.\d{1,2})?)$/;

/** "9.6p1" of "1:9.6p1-3ubuntu13". Undefined for a version that no distribution would write. */
export function readPackageVersion(text: string): PackageVersion | undefined {
  if (EPOCH.test(text) || DISTRIBUTION.test(text)) return { upstream: upstreamOf(text) };
  const [, upstream, plainRevision] = PLAIN_REVISION.exec(text) ?? [];
  return upstream && plainRevision ? { upstream, plainRevision } : undefined;
}

function upstreamOf(text: string): string {
  return (
    text
      .replace(EPOCH, "")
      // Debian takes a release back by naming the true one after it.
      .replace(/^.*[+~.]really[.-]?/, "")
      .replace(/[ -]\(?(?:ubuntu|debian|raspbian|redhat|mariadb).*|-r?\d.*/i, "")
      .replace(/\.dfsg(?=\.p\d)/i, "")
      .replace(/(?:\+|[.~](?:dfsg|ds|deb|bpo|el|fc)(?![a-z])|ubuntu).*/i, "")
      .replace("~", "-")
  );
}
