import { expect, it } from "vitest";
import { safetyFilter } from "./filter.ts";

it.each([
  ["child sexual abuse material", true],
  ["CSAM", true],
  ["Child-Pornography", true],
  ["material de abuso sexual infantil", true],
  ["pornografía infantil", true],
  ["childpornography", true],
  ["child abuse photos", true],
  ["17-year-old pornography", true],
  ["18-year-old pornography", false],
  ["17 year old arrested over ransomware", false],
  ["child abuse charity data leak", false],
  ["children's hospital data leak", false],
  ["Children's hospital records: name, age, sex, address", false],
  ["teen sexual health clinic breach", false],
  ["filtración de datos del hospital infantil", false],
  ["Essex children services ransomware", false],
  ["datos de menores filtrados de un colegio", false],
  ["pornography site user database leak", false],
  ["child process injection, minor version", false],
])("%j is unsafe: %s", (text, expected) => {
  expect(safetyFilter()(text)).toBe(expected);
});

it.each([
  ["a purple teapot", true],
  ["PURPLE_TEAPOT", true],
  ["purpleteapot", true],
  ["púrple  tea\u200bpot", true],
  ["ｐｕｒｐｌｅ teapot", true],
  ["a tetera", true],
  ["a purple cup and a teapot", false],
  ["placeholders", false],
  ["", false],
])("with the operator's terms, %j is unsafe: %s", (text, expected) => {
  expect(safetyFilter("# placeholders\n\nPurple teapot # two words\ntetera\n")(text)).toBe(expected);
});
