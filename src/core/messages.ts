import { defineMessages } from "./message.ts";

const SOURCE_STATES = { ok: "ok", stale: "STALE", failed: "FAILED (unknown)", missing: "NOT LOADED (unknown)" };

type SourceState = {
  name: string;
  status: keyof typeof SOURCE_STATES;
  fetched_at: string | null;
  as_of: string | undefined;
  detail: string | undefined;
};

export const messages = defineMessages("core", {
  cancelled: () => "Cancelled before it finished.",
  disk_full: () => "The disk is full. Free some space and try again.",
  own_bug: ({ cause }: { cause: string }) => `vigia hit a bug of its own: ${cause}`,
  out_of_memory: ({ megabytes }: { megabytes: number }) => `Reading this needs more than ${megabytes} MB of memory.`,

  just_now: () => "just now",
  ago: ({ count, unit }: { count: number; unit: "min" | "h" | "days" }) => `${count} ${unit} ago`,
  in_future: ({ date }: { date: string }) => `in the future (${date})`,
  fetched_long_ago: () => "It has not been fetched for a long time.",
  fetched_in_future: () => "Its fetch time is in the future, so its age is unknown. Check the clock, then sync again.",
  data_old: () => "The data itself is old. Sync from the source or a newer copy: the same copy will not help.",
  source_state: ({ name, status, fetched_at, as_of, detail }: SourceState) => {
    const fetched = fetched_at ? `, fetched ${fetched_at.slice(0, 16).replace("T", " ")} UTC` : "";
    const dated = as_of ? `, data of ${as_of.slice(0, 10)}` : "";
    return `${name}: ${SOURCE_STATES[status]}${fetched}${dated}${detail ? ` (${detail})` : ""}`;
  },
  as_for: ({ name }: { name: string }) => `as for ${name}`,
  sources: ({ states }: { states: string[] }) => `Sources: ${states.join("; ")}`,

  source_silent: ({ name }: { name: string }) => `The source ${name} did not answer.`,
  no_source_asked: () => "No source was asked.",
  run_doctor: () => "Run: vigia doctor",

  probe_passed: () => "Answered as expected.",
  probe_timed_out: ({ seconds }: { seconds: number }) => `It did not answer within ${seconds} seconds.`,
  probe_unexpected: () => "Answered, but not in the form that vigia relies on.",
  probe_remedy: () => "Check its address. If that is right, the service has changed and vigia needs an update.",
});
