/** What the recording of a sample and its readers agree on. */
import { hash } from "node:crypto";
import { nvdRecord, scored } from "../fakes/cve-feeds.ts";

export const CVE_ID = "CVE-2024-1001";
export const FEEDS = {
  nvd: { 2024: [nvdRecord(CVE_ID, "A flaw in a widget.", scored(9.8))] },
  epss: { [CVE_ID]: 0.5 },
  kev: [],
};

/** The project's path in a sample. */
export const PROJECT = "/srv/project";

/** Under VIGIA_HOME. Written out here, because a change to it would hide every stored session. */
export const sessionsFolder = (project: string) => `agent/sessions/${hash("sha256", project).slice(0, 16)}`;
