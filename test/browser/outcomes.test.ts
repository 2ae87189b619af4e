import { expect, it } from "vitest";
import { kevEntry } from "../fakes/cve-feeds.ts";
import { calls, says } from "../fakes/scripted-model.ts";
import { button, describeInBrowser, expectText, expectUsable, give, PHONE } from "./browser.ts";
import { fullInstallation, LOCKFILE, MARKUP } from "./installation.ts";

const affecting = (name, fixed, more = {}) => ({
  package: { ecosystem: "npm", name },
  ranges: [{ type: "SEMVER", events: [{ introduced: "0" }, ...(fixed ? [{ fixed }] : [])] }],
  ...more,
});
const modified = "2024-03-02T10:00:00Z";

const MORE = {
  kev: [
    kevEntry("CVE-2021-44228", {
      vendorProject: "Apache",
      product: "Log4j2",
      vulnerabilityName: "Apache Log4j2 Remote Code Execution",
    }),
  ],
  advisories: [
    {
      id: "GHSA-5555-6666-7777",
      aliases: ["CVE-2024-1002"],
      modified,
      summary: "Script injection in desk widgets",
      details: `## Impact\n\n**Scripts** run. ${MARKUP} ![chart](https://elsewhere.example/c.png) [more](https://elsewhere.example/)`,
      affected: [
        affecting("desk-widget", "2.0.0", { ecosystem_specific: { affected_functions: ["renderTitle"] } }),
        affecting("desk-server", "3.1.0"),
      ],
    },
    { id: "GHSA-8888-6666-7777", modified, summary: "No fix yet", affected: [affecting("desk-widget")] },
    { id: "GHSA-9999-6666-7777", modified, withdrawn: modified, summary: "A duplicate", affected: [affecting("fine")] },
  ],
};

const lockfile = (packages) => JSON.stringify({ lockfileVersion: 3, packages });

describeInBrowser("outcomes in the browser", (open) => {
  const vigia = fullInstallation(MORE);

  const outcome = (page) => page.locator(".outcome");
  const ticks = (page) => page.locator("main :is([class*=lucide][class*=check], [data-outcome=not_affected])").count();

  async function search(page, typed: string): Promise<void> {
    await page.getByRole("searchbox", { name: "Search CVEs" }).fill(typed);
    await page.keyboard.press("Enter");
  }

  it("says how a question was understood, and gives its outcome or searches its words", async () => {
    const page = await open(vigia, "/cve");
    const main = page.getByRole("main");
    await search(page, "Acme Gateway 2.2");
    await expectText(main, /Understood as the product acme:gateway, version 2\.2/);
    await expectText(outcome(page), /^Affected Upgrade to 2\.4\.1, which no known record affects/);
    expect(await ticks(page)).toBe(0);
    await expectUsable(page);

    await search(page, "Acme Gateway 2.4.1");
    await expectText(outcome(page), /^Not affected/);
    expect(await ticks(page)).toBeGreaterThan(0);
    await expectUsable(page);

    await page.getByRole("link", { name: "Search for it as plain words" }).click();
    expect(page.url()).toBe(`${vigia.url}/cve?q=Acme+Gateway+2.4.1&literal=true`);
    await expectText(outcome(page), /^Unknown .*No record in the mirror has all of .*Next: /);
    expect(await page.getByLabel("Plain words only").isChecked()).toBe(true);
    expect(await ticks(page)).toBe(0);
    await expectUsable(page);
  });

  it("finds a KEV entry without NVD's record by its nickname, and invents nothing for it", async () => {
    const page = await open(vigia, "/cve");
    const main = page.getByRole("main");
    await page.getByRole("link", { name: "log4shell" }).click();
    await expectText(main, /Understood as the nickname Log4Shell/, /CVE-2021-44228 No NVD record at hand .*Unknown/);
    expect(await main.innerText()).not.toContain("Unscored");
    await page.getByRole("link", { name: "CVE-2021-44228" }).click();
    await expectText(main, /CVSS Unknown .*Exploited .*Only CISA's entry is known/);
    expect(await main.innerText()).not.toMatch(/Unscored|Published/);
    await expectUsable(page);
  });

  it("opens an advisory by its id, keeps its details inert, and links it with its CVE and packages", async () => {
    const page = await open(vigia, "/cve");
    const main = page.getByRole("main");
    await search(page, "ghsa-5555-6666-7777");
    await page.getByRole("heading", { name: "GHSA-5555-6666-7777" }).waitFor();
    await page.reload();
    await expectText(
      main,
      /desk-widget npm .*renderTitle 2\.0\.0 desk-server npm .*3\.1\.0/,
      "Impact Scripts run.",
      MARKUP,
    );
    expect(await main.locator("img, [href*=elsewhere]").count()).toBe(0);
    await expectUsable(page);

    await page.getByRole("link", { name: "CVE-2024-1002" }).click();
    await page.getByRole("heading", { name: "CVE-2024-1002" }).waitFor();
    await page.getByRole("table", { name: "Affected packages" }).getByRole("link", { name: "desk-widget" }).click();
    await page.getByLabel("Version (optional)").fill("1.0.0");
    await button(page, "Check").click();
    await expectText(
      outcome(page),
      /^Affected Upgrade to 2\.0\.0\. That leaves open, or does not rule out: GHSA-8888-6666-7777/,
    );
    await expectUsable(page);

    await page.getByLabel("Package", { exact: true }).fill("GHSA-9999-6666-7777");
    await button(page, "Check").click();
    await expectText(main, /Withdrawn on 2024-03-02/);
  });

  it("asks for the release of a distribution, and of nothing else", async () => {
    const page = await open(vigia, "/packages?name=openssl");
    await page.getByLabel("Ecosystem").selectOption("Debian");
    await page.getByLabel("Release").fill("12");
    const asked = page.waitForRequest((request) => request.postData()?.includes('"ecosystem":"Debian:12"'));
    await button(page, "Check").click();
    await asked;
    await page.getByLabel("Ecosystem").selectOption("npm");
    await page.getByRole("heading", { name: /openssl +· npm/ }).waitFor();
    expect(await page.getByLabel("Release").count()).toBe(0);
  });

  it("ticks an audit only if everything was checked and nothing was found", async () => {
    const page = await open(vigia, "/packages");
    await page.getByLabel("Audit a lockfile").waitFor({ state: "attached" });
    const clean = { "node_modules/harmless": { version: "1.0.0" } };
    const forked = { "node_modules/forked": { resolved: "git+https://git.example/forked.git" } };
    for (const [content, shown, isTicked] of [
      [lockfile(clean), /^Not affected/, true],
      [lockfile({ ...clean, ...forked }), /^Unknown .*1 package or file was not checked/, false],
      [LOCKFILE, /^Affected Advisories affect 1 package\. Not checked: 1\./, false],
    ]) {
      await give(page, "drop", "package-lock.json", content);
      await expectText(outcome(page), shown);
      expect((await ticks(page)) > 0).toBe(isTicked);
    }
  });

  it("shows a call's outcome on its row in chat, and an advisory that the model opened", async () => {
    vigia.model.script(
      [
        calls("cve_search", { query: "Acme Gateway 2.2" }),
        calls("cve_search", { query: "Zorblax Server 1.0" }),
        calls("advisory_lookup", { id: "GHSA-5555-6666-7777" }),
      ],
      says("CVE-2024-1001 applies."),
    );
    const { conversationId, tool_calls } = await vigia.chat({ text: "Are we affected?", cve: true });
    expect(tool_calls.map((call) => call.outcome?.is)).toEqual(["affected", "unknown", undefined]);
    const page = await open(vigia, `/c/${conversationId}`, { viewport: PHONE });
    await expectText(page.locator(".call .badge"), /^Affected Unknown$/);
    await page.locator(".claim.supported").waitFor();
    expect(await ticks(page)).toBe(0);
    await expectUsable(page);
    await page.locator(".call").last().click();
    await expectText(page.getByRole("dialog", { name: "Evidence" }), /GHSA-5555-6666-7777 .*desk-server .*Impact/);
    await expectUsable(page);
  });

  it("words verdicts in Spanish on a Spanish page", async () => {
    const page = await open(vigia, "/cve?q=Zorblax+Server+1.0", {
      locale: "es-ES",
      colorScheme: "dark",
      viewport: PHONE,
    });
    await expectText(outcome(page), /^Se desconoce .*no se comparó con nada.*Siguiente paso: /);
    await expectUsable(page);
    await page.goto("/packages");
    await page.getByLabel("Auditar un archivo").waitFor({ state: "attached" });
    await give(page, "drop", "package-lock.json", LOCKFILE);
    await expectText(page.getByRole("main"), /Afectado .*forked Procede de un repositorio git/);
    await expectUsable(page);
    await page.goto("/advisories/GHSA-5555-6666-7777");
    await expectText(page.getByRole("main"), /Paquetes afectados/);
    await expectUsable(page);
  });
});
