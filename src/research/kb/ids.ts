import { folded } from "../../core/text.ts";

/**
 * A publisher's id in the form that it is looked up by, so that "cwe 079", "CWE79" and "CWE-79" meet. ATT&CK's ids
 * keep their zeros: without them S3 and C2 would be ids.
 */
export function idKey(id: string): string {
  const parts =
    folded(id)
      .replace(/^wstg\W+v\d+/, "wstg")
      .match(/\p{L}+|\d+/gu) ?? [];
  const keepsZeros = (parts[0]?.length ?? 0) <= 2;
  return parts.map((part) => (keepsZeros ? part : part.replace(/^0+(?=\d)/, ""))).join(".");
}

const ID_SHAPES: readonly [RegExp, string][] = [
  [/^(t|ta|m|g|s|c)\.\d{4}(\.\d{3})?$/, "mitre-attack"],
  [/^cwe\.\d+$/, "cwe"],
  [/^capec\.\d+$/, "mitre-capec"],
  [/^wstg\.[a-z]+\.\d+$/, "owasp-wstg"],
  [/^mastg\.[a-z]+\.\d+$/, "owasp-mastg"],
  [/^masvs\.[a-z]+\.\d+$/, "owasp-masvs"],
  [/^a\.\d\d\.20\d\d$/, "owasp-top10"],
  [/^api\.\d+\.20\d\d$/, "owasp-api-top10"],
];

/** The source that would hold an id of this shape. */
export function sourceOfId(key: string): string | undefined {
  return ID_SHAPES.find(([shape]) => shape.test(key))?.[1];
}
