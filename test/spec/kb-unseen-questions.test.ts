import { describe, expect, it } from "vitest";
import { areClose, tuningQuestions, unseenQuestions } from "../../bench/kb-questions.ts";

describe("the knowledge base's unseen questions", () => {
  it("are not close to any tuning question", () => {
    const [unseen, tuning] = [unseenQuestions(), tuningQuestions()];
    const close = unseen.flatMap(({ query }) =>
      tuning.filter((tuned) => areClose(query, tuned.query)).map((tuned) => [query, tuned.query]),
    );
    expect(Math.min(unseen.length, tuning.length)).toBeGreaterThan(100);
    expect(close).toEqual([]);
  });

  it.each([
    ["Mimikatz", "what is mimikatz?", true],
    ["dump the iOS keychain", "dumping a keychain on iOS without a jailbreak", true],
    ["gestion de sesiones", "¿Cómo gestionar la sesión?", true],
    ["what does the deputy do", "what does Ryuk do", false],
    ["blind SQL injection", "LDAP injection in a login form", false],
  ])("take %j and %j to be close: %s", (one, other, isClose) => {
    expect(areClose(one, other)).toBe(isClose);
  });
});
