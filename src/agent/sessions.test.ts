import { appendFileSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { tempDir } from "../../test/support/temp.ts";
import { Sessions } from "./sessions.ts";

const entry = (text: string) => ({ exchange: { message: { text }, steps: [] }, compacts: false });

async function saved() {
  const folder = tempDir();
  const sessions = new Sessions(folder, "/project");
  await sessions.append("one", entry("first"));
  return { folder, sessions, file: join(folder, readdirSync(folder)[0], "one.jsonl") };
}

it("loses only the line that a crash tore", async () => {
  const { sessions, file } = await saved();
  appendFileSync(file, '\n{"format":1,"exch');
  await sessions.append("one", entry("second"));
  expect((await sessions.load("one")).entries).toMatchObject([entry("first"), entry("second")]);
});

it("keeps a session to its user and its workspace", async () => {
  const { folder, sessions, file } = await saved();
  expect(statSync(file).mode & 0o077).toBe(0);
  expect(await sessions.recent(5)).toMatchObject([{ id: "one", title: "first" }]);
  expect(await new Sessions(folder, "/other").recent(5)).toEqual([]);
  await expect(sessions.load("../one")).rejects.toMatchObject({ code: "not_found" });
});

it("refuses a session of a newer format, and still lists the others", async () => {
  const { sessions, file } = await saved();
  appendFileSync(file, '\n{"format":3}');
  await expect(sessions.load("one")).rejects.toThrow("newer release");
  await sessions.append("two", entry("second"));
  expect((await sessions.recent(5)).map(({ title }) => title).sort()).toEqual([
    "(written by a newer release)",
    "second",
  ]);
});

it("gives a newer format only to a line with a correction, which an older release would misread", async () => {
  const { sessions, file } = await saved();
  const exchange = { message: { text: "", correction: { request: "Again.", question: "first" } }, steps: [] };
  await sessions.append("one", { exchange, compacts: false });
  expect(readFileSync(file, "utf8").match(/"format":\d/g)).toEqual(['"format":1', '"format":2']);
  expect((await sessions.load("one")).entries).toMatchObject([entry("first"), { exchange }]);
});

it("saves a result's messages without their codes, and the model's input as it was", async () => {
  const { sessions } = await saved();
  const coded = { code: "agent.no_match", values: {} };
  const withResult = (result) => ({
    message: { text: "go" },
    steps: [{ calls: [{ input: { url: "a b", url_coded: "a%20b" }, result }] }],
  });
  const exchange = withResult({
    problem: { code: "invalid_input", message: "No match.", message_coded: coded },
    output: { sources: [{ detail: "Old.", detail_coded: coded }], hard_coded: true },
  });
  await sessions.append("two", { exchange, compacts: false });
  expect((await sessions.load("two")).entries[0].exchange).toEqual(
    withResult({
      problem: { code: "invalid_input", message: "No match." },
      output: { sources: [{ detail: "Old." }], hard_coded: true },
    }),
  );
});
