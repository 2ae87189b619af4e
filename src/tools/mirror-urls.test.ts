import { expect, it } from "vitest";
import { mirrorUrls } from "./mirror-urls.ts";

const { signal } = new AbortController();
const mirrored = (...urls: string[]) => urls.map((url) => ({ url, origin: "mirror" as const }));

it("knows a URL exactly, however the mirror spelled its host, for the user who got it from a mirror", async () => {
  const given = mirrorUrls();
  given.note("ana", [...mirrored("https://WWW.Acme.example/a#top"), { url: "https://hit.example/", origin: "search" }]);
  const has = (userId, url) => given.has(userId, url, signal);
  expect(await has("ana", "https://www.acme.example/a")).toBe(true);
  expect(await has("ana", "https://www.acme.example/a?b")).toBe(false);
  expect(await has("ana", "https://hit.example/")).toBe(false);
  expect(await has("ben", "https://www.acme.example/a")).toBe(false);
});

it("searches the newest first, and lets other work run meanwhile", async () => {
  const given = mirrorUrls();
  for (let record = 0; record < 3000; record++) given.note("ana", mirrored(`https://acme.example/${record}`));
  const firstToEnd = (url) =>
    Promise.race([new Promise((resolve) => setImmediate(resolve, "other work")), given.has("ana", url, signal)]);

  expect(await firstToEnd("https://acme.example/2999")).toBe(true);
  expect(await firstToEnd("https://acme.example/0")).toBe("other work");
  expect(await given.has("ana", "https://acme.example/0", signal)).toBe(true);
  expect(await given.has("ana", "https://acme.example/none", signal)).toBe(false);
});

it.each([
  [5000, 1],
  [100, 1000],
])("forgets the oldest after %i results of %i URLs", async (results, urls) => {
  const given = mirrorUrls();
  given.note("ana", mirrored("https://acme.example/old"));
  const noteAnother = () => given.note("ben", mirrored(...Array(urls).fill("https://acme.example/new")));
  for (let result = 1; result < results; result++) noteAnother();
  expect(await given.has("ana", "https://acme.example/old", signal)).toBe(true);
  noteAnother();
  expect(await given.has("ana", "https://acme.example/old", signal)).toBe(false);
});
