import { worded } from "../core/message.ts";
import type { NotRead } from "../inventory/inventory.ts";
import type { NotChecked } from "./schema.ts";

export function notCheckedOf({ name, reason, location }: NotRead): NotChecked {
  return { name, ...worded("reason", reason), ...(location && { location }) };
}
