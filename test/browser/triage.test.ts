import { expect, it } from "vitest";
import { button, describeInBrowser, expectText, expectUsable, give, PHONE } from "./browser.ts";
import { fullInstallation, MARKUP } from "./installation.ts";

describeInBrowser("the triage page", (open) => {
  const vigia = fullInstallation();

  it("ranks pasted text, and has the list again after a visit to a record", async () => {
    const page = await open(vigia);
    await page.getByRole("link", { name: "Triage" }).click();
    const box = page.getByLabel("Text with CVE or advisory ids");
    await box.fill("Please patch everything.");
    await button(page, "Rank").click();
    await expectText(page.getByRole("alert"), "has no CVE or advisory id");

    await box.fill("CVE-2024-1002 on web01\nGHSA-2222-3333-4444 on web02\nCVE-2024-9999 on web03");
    await button(page, "Rank").click();
    const ranking = page.getByRole("table", { name: "Most urgent first" });
    await expectText(ranking, /CVE-2024-1001.*fixed in 1\.4\.0.*web02.*Due 2024-04-22.*CVE-2024-1002.*web01/);
    await expectText(page.getByRole("table", { name: "Unknown ids" }), /CVE-2024-9999.*not in the mirror.*web03/);
    await expectUsable(page);

    await ranking.getByRole("link", { name: "CVE-2024-1001" }).click();
    await page.getByRole("heading", { name: /^CVE-2024-1001/ }).waitFor();
    await page.goBack();
    await expectText(ranking, "web02");
  });

  it("ranks a dropped export in Spanish on a phone, and keeps its text as text", async () => {
    const page = await open(vigia, "/triage", { locale: "es-ES", viewport: PHONE });
    await page.getByRole("heading", { name: "Triaje" }).waitFor();
    const hosts = [MARKUP, ...Array.from({ length: 8 }, (_, at) => `host-${at}`)];
    await give(page, "drop", "scan.json", JSON.stringify([{ cve: "CVE-2024-1001", hosts }, { cve: "CVE-2024-9999" }]));
    await button(page, "y 3 más").click();
    await expectText(page.getByRole("main"), "Vence el 2024-04-22", "<b>bold</b>", "host-7", "Leído como JSON.");
    expect(await page.getByRole("table", { name: "Identificadores desconocidos" }).locator("[lang=en]").count()).toBe(
      0,
    );
    expect(await page.title()).toBe("Triaje · vigia");
    await expectUsable(page);
  });
});
