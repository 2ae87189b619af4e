import { expect, it } from "vitest";
import { kevAbsence } from "./risk.tsx";

const fetched_at = "2026-08-21T10:00:00Z";

it.each([
  [{ status: "ok", fetched_at, as_of: "2026-08-21T08:00:00Z" }, "Not listed"],
  [{ status: "ok", fetched_at, as_of: "2026-02-01" }, "Not listed as of 2026-02-01"],
  [{ status: "stale", fetched_at }, "Not listed as of 2026-08-21"],
  [{ status: "failed", fetched_at }, "Unknown"],
  [{ status: "missing", fetched_at: null }, "Unknown"],
  [{ name: "nvd", status: "ok", fetched_at }, "Unknown"],
])("with the source %j, an absence from KEV reads %j", (source, expected) => {
  expect(kevAbsence([{ name: "kev", ...source }])).toBe(expected);
});
