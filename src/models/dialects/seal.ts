import { DIALECTS, type Dialect, type Seal } from "../model.ts";
import { asRecord, parseRecord } from "./wire.ts";

/** The raw routes store nothing, so a client carries an upstream's seal for it, in its own dialect's opaque field. */
const PREFIX = "vigia1.";

export function packSeal(seal: Seal | undefined): string {
  return PREFIX + Buffer.from(JSON.stringify(seal ?? {})).toString("base64url");
}

export const isPackedSeal = (value: unknown): value is string => typeof value === "string" && value.startsWith(PREFIX);

export function unpackSeal(packed: string): Seal | undefined {
  const seal = parseRecord(Buffer.from(packed.slice(PREFIX.length), "base64url").toString());
  const dialect: Dialect | undefined = DIALECTS.find((name) => name === seal?.dialect);
  return dialect && { dialect, data: asRecord(seal?.data) };
}
