/** Something checkable that a sentence says, before it is known of what. Offsets are within that sentence. */
export type Statement = {
  start: number;
  end: number /** Where the words that introduce it begin. */;
  cueStart: number;
} & (
  | { kind: "cvss"; score: number; majorVersion: string | undefined }
  | { kind: "epss"; measure: "score" | "percentile"; readings: Reading[] }
  | { kind: "kev"; listed: boolean; addedOn: string | undefined }
  | { kind: "fixed_version"; version: string; isAdvice: boolean; product: string }
);

/** The fractions that a rounded figure may stand for. */
export interface Reading {
  atLeast: number;
  below: number;
}
