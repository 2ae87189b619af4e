import { expect, it } from "vitest";
import { parseMoment } from "./window.ts";

it("reads a date as the whole local day, and a time by its zone", () => {
  expect(parseMoment("2030-03-01", "--from")).toBe(new Date(2030, 2, 1).toISOString());
  expect(parseMoment("2030/3/1", "--until")).toBe(new Date(2030, 2, 1, 23, 59, 59, 999).toISOString());
  expect(parseMoment("2030-03-01 9:30 +02:00", "--until")).toBe("2030-03-01T07:30:00.000Z");
  expect(parseMoment("2030-03-01T09:30:15.250Z", "--until")).toBe("2030-03-01T09:30:15.250Z");
  expect(parseMoment("9999-12-31 23:00 -05:00", "--until")).toBe("9999-12-31T23:59:59.999Z");
});

it.each(["01/02/2030", "2030-02-30", "2030-13-01", "2030-03-01 25:00", "soon", ""])("refuses %j", (text) => {
  expect(() => parseMoment(text, "--until")).toThrow("--until must be a date");
});
