import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { A, advisoryList, B, cveA, cveB, EVIDENCE, GHSA, sources } from "../../test/samples/tool-results.ts";
import { checkAnswer } from "./check-answer.ts";
import { factsOf } from "./facts.ts";

const SIGNS = { supported: "+", contradicted: "-", unsupported: "?" };

function check(answer, evidence: any[] = EVIDENCE, question = "") {
  const named = (text) => text.replaceAll("$A", A).replaceAll("$B", B);
  return checkAnswer(named(answer), evidence.map(factsOf), named(question));
}

const checkClaims = (answer, evidence) => check(answer, evidence).claims;

/** The marks on all but the ids of flaws, in order, such as "+cvss -kev". An unchecked value is "~". */
function verdicts(answer, evidence: any[] = EVIDENCE, question = "") {
  const { claims, unchecked } = check(answer, evidence, question);
  return [...claims.filter(({ kind }) => kind !== "cve_id" && kind !== "advisory_id"), ...unchecked]
    .filter(({ text }) => !/^(?:CVE|GHSA)-/.test(text))
    .sort((a, b) => a.start - b.start)
    .map(({ kind, status }: any) => (kind ? SIGNS[status] + kind.replace(/ed_version|version_/, "") : "~"))
    .join(" ");
}

function cases(title, rows) {
  describe(title, () => it.each(rows)("%j: %s", (answer, expected) => expect(verdicts(answer)).toBe(expected)));
}

cases("CVSS", [
  ["$A has a CVSS score of 9.8.", "+cvss"],
  ["$A has a CVSS score of 7.5.", "-cvss"],
  ["$A has CVSS 5.0 and is bad.", "-cvss"],
  ["$A: CVSS 3.1 base score 9.8 (Critical)", "+cvss +severity"],
  ["$A has a **CVSS v3.1** score of **9.1**", "-cvss"],
  ["$A (CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H) scores 9.8", "+cvss +cvss"],
  ["$A is rated 9.8/10.", "+cvss"],
  ["$A gets 8.8 out of 10.", "-cvss"],
  ["$A is a CVSS 10.", "-cvss"],
  ["$A is 9.8 under CVSS 3.1 and 9.3 under CVSS 2.0.", "+cvss +cvss"],
  ["$A has a CVSS 4.0 score of 8.7.", "?cvss"],
  ["$A tiene una puntuación CVSS de 9,8.", "+cvss"],
  ["La puntuación CVSS de $A es 6,1.", "-cvss"],
  ["The CVSS score for $A is 9.8", "+cvss"],
  ["$A was scored with CVSS 3.1.", ""],
  ["$A scores high and affects Struts 2.3.", "+severity ~"],
  ["$A has a CVSS above 9.0.", "~"],
  ["$A is in the CVSS 9.0-10.0 band.", ""],
  ["$A has CVSS 9.8, not 7.5.", "+cvss ~"],
  ["$A has an exploitability score of 3.9.", ""],
  ["$A was initially scored 3.7.", "~"],
  ["$A hit 3 out of 10 hosts.", ""],
  ["CVE-2031-9999 has CVSS 9.8.", "?cvss"],
]);

cases("EPSS", [
  ["$A has an EPSS of 0.94358.", "+epss"],
  ["$A has an EPSS score of 94%.", "+epss"],
  ["$A has an EPSS score of 94.4% (99.96th percentile).", "+epss +epss"],
  ["$A has an EPSS score of 94.3%.", "+epss"],
  ["$A has an EPSS score of 94.5%.", "-epss"],
  ["$A has an EPSS of 0.94%.", "-epss"],
  ["$A has an EPSS of about 90%.", "+epss"],
  ["$A has an EPSS over 90%.", "+epss"],
  ["EPSS puts the chance that $B is exploited in the next 30 days at 0.04%.", "+epss"],
  ["$B has a 42% chance of exploitation.", "-epss"],
  ["$B: EPSS 0.00042, percentile 0.118", "+epss +epss"],
  ["$B: EPSS percentile 81%", "-epss"],
  ["El EPSS de $A es del 94,4 % (percentil 99).", "+epss +epss"],
  ["$A: CVSS 9.8 EPSS 0.5", "+cvss -epss"],
  ["$B has no CVSS 4 score, and its EPSS is 0.5.", "-epss"],
]);

cases("KEV", [
  ["$A is in KEV.", "+kev"],
  ["$A is not in CISA's KEV catalog.", "-kev"],
  ["$A isn’t listed in the CISA Known Exploited Vulnerabilities (KEV) catalog.", "-kev"],
  ["$B is listed in CISA KEV.", "-kev"],
  ["$B is not patched and is on the KEV list.", "-kev"],
  ["$A is not only severe but in KEV.", "+kev"],
  ["CISA added $A to KEV on 2031-02-03.", "+kev +date"],
  ["CISA added $A to KEV on 2031-05-06.", "+kev -date"],
  ["$A is in KEV (due 2031-02-24).", "+kev +date"],
  ["$A is KEV-listed.", "+kev"],
  ["The KEV catalog does not list $B.", "+kev"],
  ["$B is absent from KEV.", "+kev"],
  ["$A is in KEV: no delay is safe.", "+kev"],
  ["$A. KEV: no", "-kev"],
  ["$A KEV status: listed", "+kev"],
  ["$B · KEV ✅", "-kev"],
  ["$A. In KEV: yes (ransomware use unknown)", "+kev -ransomware"],
  ["$A. In KEV: unknown", ""],
  ["$A figura en el catálogo KEV de CISA.", "+kev"],
  ["$A no está en el catálogo de vulnerabilidades explotadas conocidas.", "-kev"],
  ["Check whether $B is in KEV.", ""],
  ["$B may be added to KEV.", ""],
  ["Is $B in KEV?", "~"],
  ["$B is minor. The KEV catalog lists vulnerabilities that attackers use.", ""],
]);

cases("fixed versions", [
  ["$A is fixed in 2.4.64.", "+fix"],
  ["$A is fixed in version 2.4.63.", "-fix"],
  ["$A was patched in Acme Porter `2.4.64` and `1.9.3`.", "+fix ?fix"],
  ["$A is fixed in proxy 2.4.64.", "-fix"],
  ["$A is fixed in proxy 2.4.66.", "+fix"],
  ["$A affects 2.4.1 through 2.4.63.", "?range +range"],
  ["$A is not fixed in 2.4.63.", "?fix"],
  ["Version 2.4.60 fixes $A.", "-fix"],
  ["For $A, upgrade from 2.4.1 to 2.4.64 or later.", "+fix"],
  ["For $A, upgrade to 3.0.1.", "?fix"],
  ["For $A, upgrade to 1.8.0.", "-fix"],
  ["$B is fixed in v1.2.3.", "+fix"],
  ["$A se corrigió en la versión 2.4.64.", "+fix"],
  ["$A está corregida en 2.5.0.", "?fix"],
  [`${GHSA} is fixed in 4.17.19.`, "+fix"],
  ["$A aside, there is more. Upgrade demo-pkg to 4.17.21.", "+fix"],
  ["Actualiza demo-pkg a la versión 4.17.2.", "-fix"],
]);

cases("which CVE a figure belongs to", [
  ["$A (CVSS 9.8) and $B (CVSS 9.8) matter.", "+cvss -cvss"],
  ["$A scores 9.8, while $B scores 5.3.", "+cvss +cvss"],
  ["The scores are 9.8 for $A and 5.3 for $B.", "+cvss +cvss"],
  ["$A and $B score 9.8 and 5.3 respectively.", "+cvss +cvss"],
  ["$A and $B have CVSS 9.8.", "-cvss"],
  ["Both $A and $B are in KEV.", "-kev"],
  ["$B is minor. Unlike $A, it is not in KEV.", "+kev"],
  ["$B, which is chained with $A, has CVSS 5.3.", "+cvss"],
  ["$B, found while fixing $A, has CVSS 5.3.", "+cvss"],
  ["$B is worse than it looks. It has CVSS 9.8. $A is bad. Its EPSS is 94%.", "-cvss +epss"],
  ["$A and $B matter. The CVSS is 1.2.", "?cvss"],
  ["$A is bad. The others are not in KEV.", "~"],
  ["$A is bad. It was followed by $B, and scores 9.8.", "+cvss"],
  ["$A is bad. For comparison, Oldbleed has a CVSS of 7.5.", "~"],
  ["$A (Pathpocalypse) is bad. Pathpocalypse has a CVSS of 7.5.", "-cvss"],
  ["$A (CVSS 9.8) is more severe than $B (CVSS 6.0).", "+cvss -cvss"],
  ["Version 2.4.64 fixes $A, but not $B.", "+fix"],
  [
    "## $A\n\nBad.\n\n- **CVSS:** 9.8\n- **KEV:** No\n\n## $B\n\n- CVSS: 5.3\n- Fixed in: 1.2.3",
    "+cvss -kev +cvss +fix",
  ],
  ["1. **$A**\n   - CVSS 9.8\n2. **$B**\n   - CVSS 9.8\n\nOverall the CVSS is 2.2.", "+cvss -cvss ?cvss"],
  ["- $A: CVSS 9.8\n- $B: CVSS 5.3\n- The old mail bug, with CVSS 7.5", "+cvss +cvss ?cvss"],
  ["- ID: $A\n- CVSS: 9.8\n\n- ID: $B\n- CVSS: 9.8", "+cvss -cvss"],
  [`${GHSA} (CVE-2031-3003) has CVSS 7.5 and an EPSS of 2%.`, "+cvss +epss"],
  ["$A\n```\nCVSS 1.1\n```", ""],
]);

cases("true statements that look like false ones", [
  ["$B is not, as of today, in the KEV catalog.", "+kev"],
  ["$B no aparece, por ahora, en el catálogo KEV.", ""],
  ["$B: based on the KEV catalog, there is no known exploitation.", "~"],
  ["$B is minor. Inclusion in KEV requires evidence. Patch flaws that are in KEV first.", ""],
  ["$B es leve. Prioriza las que estén en KEV.", ""],
  ["$B is unlikely to be in KEV.", ""],
  ["$B has been in KEV for years.", "-kev"],
  ["$A. KEV: no ransomware use known", "-ransomware"],
  ["$B: I found nothing in KEV.", "+kev"],
  ["$B. Included in CISA KEV: No", "+kev"],
  ["$A. Presente en KEV: No", "-kev"],
  ["$B is minor.\n\nThe following is in KEV:\n- $A", "+kev"],
  ["$A is bad. $B can wait. The first is in KEV.", "+kev"],
  ["It is no surprise that $A is in KEV.", "+kev"],
  ["$A es una RCE sin autenticación incluida en el catálogo KEV.", "+kev"],
  ["$A is in KEV, but is not flagged in KEV for ransomware use.", "+kev -ransomware"],
  ["$A fue añadida al KEV con fecha límite 2031-02-24.", "+kev +date"],
  ["$A is in KEV and has been exploited since 2031-01-15.", "+kev ?date"],
  ["$A está en KEV desde el 2031-01-15.", "+kev -date"],
  ["$A scores 9.8. A CVSS score of 10.0 is the maximum. Scores of 9.0 and up are critical.", "+cvss ~ ~ +severity"],
  ["## $A\n- **CVSS Version:** 3.1\n- CVSS: 3.1 base score 9.8\n\n**EPSS**\n- Score: 0.9", "+cvss +epss"],
  ["$A: my risk rating is 10/10.", ""],
  ["| CVE | EPSS score / percentile |\n|-|-|\n| $B | 0.00042 / 0.118 |", "+epss +epss"],
  ["| CVE | Fix |\n|-|-|\n| $A | 2.4.63 → 2.4.64 |", "+fix"],
  ["$A is fixed in 2.4.64, 2.4.63 and earlier are vulnerable.", "+fix +range"],
  ["$A: patch servers with version 2.4.63 now.", "?fix"],
  ["$A: the fix in the 2.4 branch is 2.4.64.", "+fix"],
  ["$A: el parche en 2.4.63 resultó insuficiente.", "?fix"],
]);

cases("which of a record's scores is meant", [
  ["$A has CVSS v3.1 9.3.", "-cvss"],
  ["$A has CVSS 9.3.", "-cvss"],
  ["$A: 9.3 (v2), rated High.", "+cvss +severity"],
  ["NVD gives $A a score of 9.8, and CISA 8.1.", "+cvss +cvss"],
  ["NVD scores $A at 8.1.", "-cvss"],
  ["$A scores 9.3 (Critical) under CVSS 2.0.", "+cvss -severity"],
]);

cases("severity", [
  ["$B is a medium-severity flaw.", "+severity"],
  ["$B is critical.", "-severity"],
  ["$B es de gravedad alta.", "-severity"],
  ["$A: its EPSS is high and the attack complexity is low.", ""],
  ["$B is a high priority on critical systems.", ""],
]);

cases("dates", [
  ["$A was published on January 10, 2031.", "+date"],
  ["$A was published on the 10th of Jan. 2031 and is due 24-Feb-2031.", "+date +date"],
  ["$A se publicó el 10 de enero de 2031, con plazo hasta el 24/02/2031.", "+date +date"],
  ["$A has been in KEV since February 2031.", "+kev +date"],
  ["$A has been in KEV since February 24.", "+kev -date"],
  ["$A was published in 2030.", "-date"],
  ["$A wasn't added to KEV until 3 February.", "+kev +date"],
  ["$A\n- **10 January:** published\n- **4 February:** added to KEV", "+date -date +kev"],
  ["$B has a deadline of 24 February 2031.", "-date"],
  ["As of 30 June 2031, $B is not in KEV.", "+date +kev"],
]);

cases("ransomware", [
  ["$A is known to be used by ransomware groups.", "+ransomware"],
  ["CISA lists the ransomware use of $A as unknown.", "-ransomware"],
  ["CISA no vincula $A a campañas de ransomware.", "-ransomware"],
  ["$B has been used in ransomware campaigns.", "?ransomware"],
  ["| CVE | Ransomware |\n|-|-|\n| $A | Unknown |", "-ransomware"],
  ["$A could be used by ransomware.", ""],
]);

cases("versions of the right product", [
  ["Porter is fixed in 2.2.0, for $A.", "-fix"],
  ["$A is fixed in 2.2.0.", "-fix"],
  ["$A is fixed in Stapler 2.2.0.", "+fix"],
  ["On Debian, $A is fixed in 2.4.50-1+deb12u2.", "+fix"],
  ["For $A, upgrade Porter to 2.4.63.", "-fix"],
  ["$A is bad. Also upgrade Django to 2.2.10.", "?fix"],
  ["$A\n- 1.9: fixed in 2.4.64", "?fix"],
  [`${GHSA} is fixed in 4.17.21.`, "?fix"],
  ["Upgrade demo-pkg to 4.17.19.", "-fix"],
  ["Take demo-pkg to 4.17.19.", "-fix"],
  ["Upgrade demo-pkg to 4.17.19, which leaves one advisory open.", "~"],
  ["Upgrade demo-pkg to 4.18.0.", "?fix"],
  ["For $A, upgrade Porter to 2.5.0.", "~"],
  ["```sh\nnpm install demo-pkg@4.17.19\n```", "-fix"],
]);

cases("ranges", [
  ["$A affects Porter from 2.0.0 up to, but not including, 2.4.64.", "+range +range"],
  ["$A affects Porter before 2.4.60.", "-range"],
  ["$A affects Porter 2.4.64 and earlier.", "-range"],
  ["$A afecta a Porter desde la 1.9.5.", "-range"],
  ["$B afecta a las versiones anteriores a la 1.2.3.", "+range"],
  [`| Id | Affected |\n|-|-|\n| ${GHSA} | >= 4.0.0, < 4.17.21 |`, "+range ?range"],
]);

cases("whether a version is affected", [
  ["Porter 2.4.9 is vulnerable to $A.", "+verdict"],
  ["Porter 2.4.9 is not affected by $A.", "-verdict"],
  ["Porter 2.4.100 is safe from $A.", "+verdict"],
  ["$A no afecta a Porter 1.5.0.", "-verdict -verdict"],
  ["demo-pkg 4.17.9 is clean.", "-verdict"],
  ["$A\n| Version | Affected? |\n|-|-|\n| 1.9.2 | No |\n| 2.0.1 | No |", "~ +verdict ?fix -verdict"],
  ["If Porter 2.4.9 is affected by $A, patch it.", "~"],
]);

cases("weaknesses and links", [
  ["$A is a path traversal (CWE-22).", "+cwe"],
  ["$A is CWE-601.", "-cwe"],
  ["$A: see [the advisory](https://acme.example/advisories/1001#top).", "+url"],
  ["$A: see https://acme.example/advisories/1002.", "?url"],
  ["$B is minor.\n\n$A: see <https://demo.example/2002>", "-url"],
  ["$A: see https://nvd.nist.gov/vuln/detail/$A", "~"],
]);

cases("a flaw by its place or its description", [
  ["$A and $B matter. The second one scores 9.8.", "?cvss"],
  ["$A and $B matter. The former scores 9.8, and the latter 5.3.", "+cvss +cvss"],
  ["$A y $B importan. El primero está en KEV.", "+kev"],
  ["$A and $B matter. Neither is in KEV.", "?kev"],
  ["$A and $B matter. The open redirect scores 5.3.", "+cvss"],
  ["$A and $B matter. The CVSS is 9.8.", "~"],
  ["$A and $B matter. One of them is in KEV.", "~"],
  ["$A is in KEV, but $B is not.", "+kev +kev"],
  ["$B is minor. $A has the higher EPSS: 94% against 0.04%.", "+epss ~"],
  ["**In KEV:**\n- $A\n- $B", "-kev"],
]);

it("takes the order of the flaws and the user's version from the question", () => {
  expect(verdicts("The second scores 9.8.", EVIDENCE, "Compare $B and $A")).toBe("+cvss");
  expect(verdicts("Your version is not affected.", EVIDENCE, "Does $A hit Porter 2.4.9?")).toBe("-verdict");
});

it("leaves unchecked what the user typed and no result has", () => {
  const typed = "CVE-2031-7777 https://own.example/page";
  expect(check(typed, EVIDENCE, typed)).toMatchObject({
    claims: [],
    unchecked: [{ text: "CVE-2031-7777" }, { start: 14 }],
  });
});

describe("a nickname", () => {
  const evidence = [{ id: "n", tool: "cve_lookup", output: { ...cveA, id: "CVE-2021-44228" } }, EVIDENCE[1]];

  it("is the subject of what stands under it", () => {
    expect(verdicts("## Log4Shell\n- CVSS 9.8\n- EPSS 12%\n\n## $B\n- CVSS 5.3", evidence)).toBe("+cvss -epss +cvss");
  });

  it("contradicts another flaw's id beside it", () => {
    expect(checkClaims("Log4Shell ($B) is bad.", evidence)).toMatchObject([
      { status: "contradicted", recorded: "Log4Shell is CVE-2021-44228" },
    ]);
  });

  it("of a flaw that was not looked up borrows no other's figures", () => {
    expect(verdicts("$B is minor. Heartbleed scores 5.3.", evidence)).toBe("?cvss");
  });
});

it("doubts an id of which all that is said is true of another", () => {
  const [id] = checkClaims("$B scores 9.8 and is in KEV. See also $A.", EVIDENCE);
  expect(id).toMatchObject({ text: B, status: "contradicted", recorded: `what is said of it is true of ${A}` });
});

it("holds a technique's id to the name beside it", () => {
  const hit = (external_id, title) => ({ external_id, title });
  const data = [hit("T1001.001", "Tunnels: Carrier Pigeon"), hit("T1001.002", "Tunnels: Smoke Signals")];
  const evidence = [{ id: "k", tool: "kb_search", output: { data } }];
  const answer = "Carrier pigeon (T1001.001).\n\nCarrier pigeon (T1001.002).\n\nAlso T1001.002.\n\nAlso T1002.";
  expect(verdicts(answer, evidence)).toBe("+attack_id -attack_id ~ ?attack_id");
});

it("gives the key facts of the CVEs that the answer is about, with the fixes of their own products", () => {
  expect(check("$B, then $A. Not CVE-2031-7777.").key_facts).toEqual([
    expect.objectContaining({ id: B, kev: null, kev_checked: true, fixes: [] }),
    {
      id: A,
      nickname: null,
      cvss: cveA.cvss,
      epss: cveA.epss,
      kev: { date_added: "2031-02-03", due_date: "2031-02-24", ransomware: "known" },
      kev_checked: true,
      fixes: [
        { product: "porter", versions: ["1.9.2", "2.4.64"] },
        { product: "proxy", versions: ["2.4.66"] },
      ],
      evidence_id: "a",
    },
  ]);
});

it("never contradicts a later version that is clear, and always one that is still affected", () => {
  const evidence = [EVIDENCE[0], { id: "q", tool: "advisory_lookup", output: advisoryList }];
  const subjects = fc.constantFrom([`${A} in Porter`, "2.4", 64], [`${GHSA} in demo-pkg`, "4.17", 19]);
  const wordings = fc.constantFrom(
    "$S is fixed in $V.",
    "For $S, upgrade to $V.",
    "$S se corrige en la $V.",
    "$V fixes $S.",
  );
  fc.assert(
    fc.property(subjects, wordings, fc.nat(200), ([subject, branch, fix], wording, patch) => {
      const answer = wording.replace("$S", `${subject}`).replace("$V", `${branch}.${patch}`);
      expect(verdicts(answer, evidence) === "-fix", answer).toBe(patch < Number(fix));
    }),
  );
});

cases("a subject that the evidence does not have", [
  ["$A scores 9.8. The other one scores 9.8.", "+cvss ~"],
  ["$A is bad. The recent Globex bug has CVSS 9.8.", "~"],
  ["$A is bad. The follow-up flaw has CVSS 9.0.", "~"],
  ["## $A\nCVSS 9.8\n\n## Globex router bug\nCVSS 7.2", "+cvss ~"],
  ["$A and $B matter. All except $A are in KEV.", "~"],
  ["$A, $B and CVE-2031-3003 matter. None is in KEV except $A.", "+kev"],
]);

cases("values that stand alone or are wrapped", [
  ["$A\n\n### CVSS score\n7.5", "-cvss"],
  ["$A has a CVSS\nscore of 7.5 and is fixed in\n2.4.60.", "-cvss -fix"],
  ["$A: cvss_score: 9.8, CWE 22, published 1/10/31", "+cvss +cwe +date"],
  ["$A: AV:L/AC:H/PR:H/UI:R", "-cvss"],
]);

cases("versions that are not advice", [
  ["$A: on Porter 2.1 or later, turn the proxy off.", ""],
  ["$A: upgrading to 2.4.64 is not enough.", "~"],
  ["demo-pkg 4.17.9 has no known vulnerabilities.", "-verdict"],
]);

cases("words that belong to something else", [
  ["$A is bad. The record tells it apart from the similar CVE-2031-7777. It scores 9.8.", "+cvss"],
  ["$B matters. $A is Critical, plus a Medium redirect.", "+severity ~"],
  ["$A was patched within 2.4.", "~"],
  ["$A tiene la nota más alta (9,8).", "+cvss"],
  ["**3 February:** $A, due 24 February.", "~ +date"],
  ["Unless you run Porter 2.4.64, it is vulnerable to $A.", "~"],
]);

cases("exploitation", [
  ["$A is not known to be exploited.", "-kev"],
  ["$A is actively exploited.", "+kev"],
  ["$B is actively exploited.", "~"],
]);

cases("a score's author and a version's branch", [
  ["| Scorer | Version | Score |\n|-|-|-|\n| NVD | 2.0 | 9.3 |\n| CISA | 3.1 | 9.8 |\n\nThat is $A.", "+cvss -cvss"],
  ["$A\n| Branch | Fixed in |\n|-|-|\n| 2.4.x | 1.9.2 |", "?fix"],
  ["For $A, the 1.9 line got the fix in 1.9.2.", "+fix"],
]);

it("doubts advice to move to an earlier branch than the user's", () => {
  expect(verdicts("Move to 1.9.2.", EVIDENCE, "We run Porter 2.4.9. What fixes $A?")).toBe("?fix");
  expect(verdicts("Move to 1.9.2.", EVIDENCE, "We run Porter 1.9.0. What fixes $A?")).toBe("+fix");
});

it("doubts an id that the words around it do not describe", () => {
  const statusOf = (answer) => checkClaims(answer, EVIDENCE).find(({ kind }) => kind === "cve_id")?.status;
  expect(statusOf("The command injection (CVE-2031-4004) matters.")).toBe("supported");
  expect(statusOf("The command injection (CVE-2031-3003) matters.")).toBe("unsupported");
});

it("takes for advice a pin, or the version that answers a question on upgrading", () => {
  expect(verdicts("```\ndemo-pkg==4.17.19\n```")).toBe("-fix");
  expect(verdicts("```\ndemo-pkg==4.17.9\n```")).toBe("~");
  expect(verdicts("That would be 4.17.19.", EVIDENCE, "What is the lowest clean demo-pkg?")).toBe("?fix");
});

it("reads on about ransomware once it has come up", () => {
  expect(verdicts("$B has no known ransomware use. For $A the same field reads unknown.")).toBe(
    "+ransomware -ransomware",
  );
});

it("takes no entry's title from a page", () => {
  const page = { id: "p", tool: "read_url", output: { text: "T1001.002 Carrier Pigeon" } };
  expect(verdicts("Carrier pigeon (T1001.002).", [page])).toBe("~");
});

it("only doubts a recorded value that stands far into a long sentence", () => {
  const lead =
    "$A is one that the team has been asking about for some weeks now, as several of our older gateways still have it, and it was";
  expect(verdicts(`${lead} published on 24 February 2031.`)).toBe("?date");
  expect(verdicts(`${lead} fixed in 2.4.60.`)).toBe("-fix");
});

it("reads a bare reply through its question", () => {
  expect(verdicts("No.", EVIDENCE, "Is $A in KEV?")).toBe("-kev");
  expect(verdicts("Sí. Actualiza ya.", EVIDENCE, "¿Es Porter 2.4.9 vulnerable a $A?")).toBe("+verdict");
  expect(verdicts("7.5", EVIDENCE, "What is the CVSS score of $A?")).toBe("-cvss");
  expect(verdicts("No.", EVIDENCE, "Is $A in KEV and easy to fix?")).toBe("");
});

it("doubts the id of another package's flaw", () => {
  expect(checkClaims("demo-pkg is affected by $A.", EVIDENCE).at(-1)).toMatchObject({ text: A, status: "unsupported" });
});

cases("tables", [
  [
    "| CVE | CVSS | EPSS | KEV | Fixed in |\n|---|---|---|---|---|\n| $A | 9.8 | 94% | Yes | 2.4.64 |\n| $B | 6.3 | 0.42 | ✅ | 1.2.4 |",
    "+cvss +epss +kev +fix -cvss -epss -kev ?fix",
  ],
  [
    "CVE | CVSS 3.1 | EPSS (%) | ¿En KEV?\n--|--|--|--\n$A | 9,8 | 94,4 | Sí\n$B | — | n/a | No",
    "+cvss +epss +kev +kev",
  ],
  ["| | $A | $B |\n|-|-|-|\n| CVSS | 9.8 | 9.8 |\n| In KEV | no | no |", "+cvss -cvss -kev +kev"],
  [
    "### $B\n| Field | Value |\n|-|-|\n| Severity | Medium (5.3) |\n| EPSS percentile | 11.8% |\n| CISA KEV | Not listed |",
    "+severity +cvss +epss +kev",
  ],
  ["| CVE | CVSS / EPSS | Affected |\n|-|-|-|\n| $A | 9.8 / 0.94 | 2.4 |", "+cvss +epss"],
  ["| Package | Installed | Upgrade to |\n|-|-|-|\n| demo-pkg | 4.17.1 | 4.17.21 |", "+fix"],
]);

cases("Markdown", [
  ["$A\n````\n```\nCVSS 1.1\n```\n````\nIts CVSS is 9.8.", "+cvss"],
  ["Run\n```id```\n$A has CVSS 9.8.", "+cvss"],
  ["1. $A\r\n\t```\r\n\tCVSS 1.1\r\n\t```\r\n\t- CVSS 9.8", "+cvss"],
  ["> • $A: CVSS 9.8\n> • $B: CVSS 5.3\n> • The old mail bug, with CVSS 7.5", "+cvss +cvss ?cvss"],
  ["| CVE | CVSS | KEV |\n|-|-|\n| $A | 7.5 | Yes |", "-cvss +kev"],
]);

it.each(["[", "*a ", ">", "> ", "- ", "1. ", "`", "|-", "|a\n"])("reads on after thousands of %j", (run) => {
  expect(verdicts(`${run.repeat(5000)}x\`\n\n$A has CVSS 9.8.`)).toBe("+cvss");
});

describe("ids", () => {
  const statuses = (answer, evidence) =>
    checkClaims(answer, evidence).map(({ status, evidence_id }) => [status, evidence_id]);

  it("are supported by any result that holds them, however they are written", () => {
    const page = { id: "page", tool: "read_url", output: { text: "About CVE-2031-7777." } };
    expect(statuses(`cve‑2031‑7777, **${GHSA}** and CVE-2031-8888`, [...EVIDENCE, page])).toEqual([
      ["supported", "page"],
      ["supported", "audit"],
      ["unsupported", null],
    ]);
  });

  it("are not supported by the model's own query, or by a call that failed", () => {
    const echo = { id: "s", tool: "file_search", output: { query: A, data: [] } };
    expect(statuses(A, [echo, { id: "f", tool: "cve_lookup", output: null }])).toEqual([["unsupported", null]]);
  });
});

it("gives the place of a claim, the call that decides it and the recorded value", () => {
  const answer = `😀 [${B}](https://example.test/${B}) has a CVSS score of 9.9.`;
  expect(checkClaims(answer, EVIDENCE).at(-1)).toEqual({
    text: "9.9",
    kind: "cvss",
    status: "contradicted",
    start: answer.indexOf("9.9"),
    end: answer.length - 1,
    evidence_id: "b",
    recorded: `5.3 MEDIUM in CVSS 3.1, by nvd@nist.gov (${B})`,
  });
});

it("does not let a catalogue that was never loaded support an all-clear", () => {
  const evidence = [{ id: "b", tool: "cve_lookup", output: { ...cveB, epss: null, sources: sources("missing") } }];
  expect(verdicts("$B is not in KEV, and its EPSS is 1%.", evidence)).toBe("?kev ?epss");
});

it("contradicts a score for a record that has none", () => {
  const evidence = [{ id: "b", tool: "cve_lookup", output: { ...cveB, cvss: null, scores: [] } }];
  expect(verdicts("Its CVSS score is 7.5.", evidence)).toBe("-cvss");
});

it("leaves a figure alone that may have been read on a page", () => {
  const evidence = [{ id: "p", tool: "read_url", output: { text: `${A} is rated 8.1.` } }];
  expect(verdicts("$A has CVSS 8.1 and an EPSS of 33%.", evidence)).toBe("~ ?epss");
});

describe("a search", () => {
  const searched = (fields) => [{ id: "s", tool: "cve_search", output: { data: [], sources: sources(), ...fields } }];

  it("supports its upgrade for the CVEs that the upgrade clears", () => {
    const evidence = searched({
      data: [cveA, cveB].map((cve) => ({ ...cve, verdict: "affected" })),
      understood: { product: "acme:porter", version: "2.4.0" },
      upgrade_to: "3.0.5",
      upgrade_leaves: [B],
    });
    expect(verdicts("For $A, upgrade to 3.0.5.", evidence)).toBe("+fix");
    expect(verdicts("For $B, upgrade to 3.0.5.", evidence)).toBe("?fix");
  });

  it("is no evidence of an id that it repeats from the question, but is of a nickname's", () => {
    const statusOf = (understood) => checkClaims(A, searched({ understood, notes: [`Look up ${A}.`] }))[0].status;
    expect([statusOf(null), statusOf({ nickname: "AcmeBleed" })]).toEqual(["unsupported", "supported"]);
  });

  it("does not contradict a score of a CVE that it knows from KEV alone", () => {
    const evidence = searched({ data: [{ ...cveA, cvss: null, published: "" }] });
    expect(verdicts("$A has CVSS 9.8.", evidence)).toBe("?cvss");
  });
});

it("ends on text that is made to send a pattern backtracking", () => {
  const runs = ["1a", "1.a", "a.", "1-", "_a", ": ", "in ", "( ", "kev -"].map(
    (run) => `fixed in KEV 1.${run.repeat(300)}%`,
  );
  expect(verdicts(`$A\n${runs.join("\n")}\nCVSS:9.8`)).toMatch(/\+cvss$/);
});

it("for any answer, gives marks that quote it exactly and never overlap", () => {
  const piece = fc.oneof(
    fc.constantFrom(A, B, "CVSS", "EPSS", "9.8", "94%", "not in KEV", "KEV:", "yes", "fixed in", "2.4.64", "and", "İ"),
    fc.constantFrom(" ", " ", " ", "\n", "|", "\n|-|-|\n", "**", "- ", "# ", "(", ")", ". ", "```", "\r\n"),
    fc.constantFrom(
      "is affected",
      "ransomware",
      "both",
      "3 May",
      "High",
      "CWE-22",
      "https://a.example/",
      "](",
      "¤",
      "before",
    ),
    fc.string({ unit: "grapheme", maxLength: 3 }),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 80, size: "max" }), fc.constantFrom("", " "), (pieces, glue) => {
      const answer = pieces.join(glue);
      let end = 0;
      const { claims, unchecked } = check(answer);
      for (const claim of [...claims, ...unchecked].sort((a, b) => a.start - b.start)) {
        expect(claim.start).toBeGreaterThanOrEqual(end);
        expect(claim.text).toBe(answer.slice(claim.start, claim.end));
        expect(claim.text).not.toBe("");
        end = claim.end;
      }
    }),
  );
});
