import { expect, it } from "vitest";
import { lazy, shared } from "./lazy.ts";
import { MINUTE_MS } from "./limits.ts";

it("keeps a lazy value, but not a failure to build it", async () => {
  let runs = 0;
  const value = lazy(async () => (++runs === 1 ? Promise.reject(new Error("not yet")) : runs));
  await expect(value()).rejects.toThrow("not yet");
  expect([await value(), await value()]).toEqual([2, 2]);
});

it("shares a run that is under way or recent enough, and no other", async () => {
  let runs = 0;
  const value = shared(async () => ++runs);
  expect(await Promise.all([value(0), value(0)])).toEqual([1, 1]);
  expect([await value(MINUTE_MS), await value(0)]).toEqual([1, 2]);
});
