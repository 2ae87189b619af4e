import type { Wordings } from "../messages.ts";
import { core } from "./core.ts";

export const SPANISH: Wordings = new Map([...core]);
