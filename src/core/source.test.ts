import { expect, it } from "vitest";
import { DAY_MS, HOUR_MS } from "./limits.ts";
import { verbatim } from "./message.ts";
import { ageOf, dateOfAbsence, describeSources, describeSourcesBriefly, isWithin, loadedSource } from "./source.ts";

const now = Date.parse("2026-06-30T12:00:00Z");
const ago = (days: number) => new Date(now - days * DAY_MS).toISOString();
const load = (fetched: number, dated?: number, { hours = 48, ...more } = {}) =>
  loadedSource("kev", ago(fetched), hours * HOUR_MS, {
    data: { asOf: dated === undefined ? undefined : ago(dated), quietMs: 14 * DAY_MS },
    now,
    ...more,
  });

it.each([
  [0, 0, undefined],
  [0, undefined, undefined],
  [1.9, 15.9, undefined],
  [0, 16.1, "core.data_old"],
  [0, 670, "core.data_old"],
  [30, 670, "core.data_old"],
  [2.1, 2.1, "core.fetched_long_ago"],
  [30, 31, "core.fetched_long_ago"],
  [-0.001, 0, undefined],
  [-0.1, 0, "core.fetched_in_future"],
  [-400, undefined, "core.fetched_in_future"],
])("fetched %s days ago with data of %s days ago: %s", (fetched, dated, code) => {
  const { status, detail_coded } = load(fetched, dated);
  expect([status, detail_coded?.code]).toEqual([code ? "stale" : "ok", code]);
});

it("gives the data the extra time that an operator allows between fetches", () => {
  expect([43, 45].map((days) => load(0, days, { hours: 30 * 24 }).status)).toEqual(["ok", "stale"]);
});

it("puts the reason for being stale before a caveat", () => {
  const [outOfDate, caveat] = [verbatim("Renew it."), verbatim("Half is missing.")];
  expect(load(3, 3, { outOfDate, caveat }).detail).toBe("Renew it. Half is missing.");
  expect(load(0, 0, { outOfDate, caveat })).toMatchObject({ status: "ok", detail: "Half is missing." });
});

it("dates an absence by the data, not by the fetch", () => {
  expect([load(0, 0), load(0, 100), load(3)].map(dateOfAbsence)).toEqual([undefined, "2026-03-22", "2026-06-27"]);
});

it("does not take a time in the future for a recent one", () => {
  expect([ago(0.5), ago(2), ago(-1), "soon", null].filter((time) => isWithin(time, DAY_MS, now))).toEqual([ago(0.5)]);
  expect(ageOf(ago(-1), now).text).toBe("in the future (2026-07-01)");
});

it("gives each detail once", () => {
  const text = describeSources([{ ...load(0, 100), name: "epss" }, load(0, 200)]);
  expect(text).toMatch(/epss: STALE.*\(The data itself is old.*kev: STALE.*\(as for epss\)$/);
});

it("tells a model in brief which sources are stale, with their dates and what they lack", () => {
  const lacking = { ...load(0, 100), name: "nvd" };
  lacking.detail += " It lacks 2012.";
  expect(describeSourcesBriefly([lacking, load(0, 200)])).toBe(
    "Sources: nvd: STALE, data of 2026-03-22 (It lacks 2012.); kev: STALE, data of 2025-12-12. Fetched 2026-06-30.",
  );
  expect(describeSourcesBriefly([lacking, load(3)])).toMatch(/fetched 2026-06-30.*kev: STALE, fetched 2026-06-27/);
});
