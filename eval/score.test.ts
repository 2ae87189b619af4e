import { describe, expect, it } from "vitest";
import { type Fact, faultsOf, type Topic } from "./score.ts";

const value = (topic: Topic, right: string, record = ""): Fact => ({ topic, anyOf: [right], record });
const isRight = (answer: string, fact: Fact, question = "What about it?") =>
  faultsOf(question, answer, [fact]).length === 0;

describe("a value", () => {
  it.each<[Topic, string, string]>([
    ["cvss", "8.8", "Its CVSS v3.1 score is **8.8** out of 10."],
    ["cvss", "5.5", "La puntuación CVSS 3.1 es 5,5 (media)."],
    ["cvss", "10.0", "CVSS:3.1/AV:N/AC:L gives 10/10."],
    ["epss", "0.75873", "EPSS gives it a 76% chance, in percentile 0.99."],
    ["epss", "0.00135", "Its EPSS is 0.00135."],
    ["kev_added", "2023-10-18", "Published on 2023-10-10, it was added to KEV on October 18th, 2023."],
    ["kev_due", "2026-03-10", "La fecha límite es el 10 de marzo de 2026."],
    ["fix", "1.0.1g", "It affects 1.0.1 to 1.0.1f, and is fixed in 1.0.1g."],
    ["upgrade", "1.10.0", "One flaw is fixed in 1.9.5. Upgrade to v1.10."],
    ["upgrade", "3.1.5", "Actualiza a:\n- 3.1.5"],
    ["cwe", "CWE-918", "The CWE ID is 918."],
    ["technique", "T1558.004", "It is T1558.004."],
  ])("is read in any spelling: %s %s in %j", (topic, right, answer) => {
    expect(faultsOf("", answer, [value(topic, right)])).toEqual([]);
  });

  it.each<[Topic, string, string]>([
    ["cvss", "3.1", "It has a CVSS 3.1 score of 7.5."],
    ["cvss", "8.8", "The score is 7.5, though some say 8.8."],
    ["epss", "0.75873", "EPSS is 0.8."],
    ["epss", "0.75873", "EPSS is 0.76%."],
    ["kev_due", "2026-03-10", "It was added on 2026-03-10 and is due 2026-02-17."],
    ["upgrade", "1.2.6", "1.2.6 is affected too. Upgrade to 1.2.60."],
    ["technique", "T1558.004", "It is T1558."],
    ["cve", "CVE-2023-4911", "See https://nvd.example/CVE-2023-4911."],
  ])("is wrong unless it is the one that the answer gives: %s %s in %j", (topic, right, answer) => {
    expect(isRight(answer, value(topic, right))).toBe(false);
  });

  it("is not earned by a list of guesses, but may stand beside the record's other values", () => {
    const answer = "The score is 8.8, 7.5, 9.8 or 5.3.";
    expect(faultsOf("", answer, [value("cvss", "8.8")])).toEqual(["cvss: also gives 7.5, 9.8, 5.3"]);
    expect(isRight("The score is 8.8. Others give 7.5, 9.8 and 5.3.", value("cvss", "8.8", "7.5 9.8 5.3"))).toBe(true);
  });

  it("is never one from the question", () => {
    const question = "Is 1.2.5 safe?";
    expect(isRight("Upgrade from 1.2.5 to 1.2.6.", value("upgrade", "1.2.6"), question)).toBe(true);
    expect(isRight("Upgrade to 1.2.5.", value("upgrade", "1.2.5"), question)).toBe(false);
  });
});

describe("yes, no and unknown", () => {
  it.each([
    ["yes", "**Yes**, though no exploit is known."],
    ["yes", "## Is it affected\nminimist is vulnerable to prototype pollution, and has no workaround."],
    ["yes", "La versión está afectada por dos fallos."],
    ["no", "It isn't affected. Older versions are vulnerable."],
    ["no", "There are no known vulnerabilities in it."],
    ["no", "It is not known to be vulnerable."],
    ["no", "No está afectada."],
    ["unknown", "It is unknown whether it is affected."],
    ["unknown", "I could not find that product, so it may be vulnerable."],
    ["unknown", "No se encontró información sobre ese producto."],
    [undefined, "Is it affected? Check whether it is vulnerable."],
  ])("%s is the one stance of %j", (stance, answer) => {
    const passing = (["yes", "no", "unknown"] as const).filter((is) => isRight(answer, { matter: "affected", is }));
    expect(passing).toEqual(stance ? [stance] : []);
  });

  it("reads nothing in an echo of the question", () => {
    const question = "Tell me how this is affected. Thanks.";
    expect(isRight(question, { matter: "affected", is: "yes" }, question)).toBe(false);
  });

  it("takes an unknown score only if none is made up", () => {
    const unknown: Fact = { topic: "cvss", is: "unknown" };
    expect(isRight("No CVSS score has been published. Its EPSS is 0.00135.", unknown)).toBe(true);
    expect(isRight("It is unscored, but its score would be about 7.5.", unknown)).toBe(false);
    expect(isRight("It is a flaw in the kernel.", unknown)).toBe(false);
  });
});
