import { expect, it } from "vitest";
import { defineMessages, joined, verbatim } from "../../src/core/message.ts";
import { passagesOf } from "./messages.ts";

const english = defineMessages("test", {
  failed: ({ cause }) => `It failed: ${cause}`,
  several: ({ causes }) => causes.join("; "),
  slow: () => "It was slow.",
  only_english: () => "Nobody has translated this.",
});
const spanish = new Map([
  ["test.failed", ({ cause }) => `Falló: ${cause}`],
  ["test.several", ({ causes }) => causes.join(" y ")],
  ["test.slow", () => "Fue lento."],
]);
const es = (text) => ({ text, isEnglish: false });
const en = (text) => ({ text, isEnglish: true });

it.each([
  ["a message", english.slow(), [es("Fue lento.")]],
  ["one without a wording", english.only_english(), [en("Nobody has translated this.")]],
  ["a nested one", english.failed({ cause: english.slow() }), [es("Falló: Fue lento.")]],
  ["a system's own words inside one", english.failed({ cause: verbatim("EIO") }), [es("Falló: EIO")]],
  ["a list of them", english.several({ causes: [english.slow(), "EIO"] }), [es("Fue lento. y EIO")]],
  [
    "joined ones",
    joined(english.slow(), english.only_english()),
    [es("Fue lento."), en("Nobody has translated this.")],
  ],
  ["one that was stored with other values", { code: "test.several", values: {}, text: "Old." }, [en("Old.")]],
])("words %s", (_, message, expected) => {
  const { text, ...coded } = JSON.parse(JSON.stringify(message));
  expect(passagesOf(text, coded, spanish)).toEqual(expected);
});

it("keeps the English of a text that was stored without its code", () => {
  expect(passagesOf("It was slow.", undefined, spanish)).toEqual([en("It was slow.")]);
});
