import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { loadCves } from "../fakes/cve-feeds.ts";
import { testEnv } from "../support/app.ts";
import { listen } from "../support/http.ts";
import { startVigia } from "../support/surfaces.ts";
import { button, describeInBrowser, eventually, expectText, expectUsable, PHONE } from "./browser.ts";

describeInBrowser("a new installation in the browser", (open) => {
  let vigia;
  beforeAll(async () => {
    vigia = await startVigia();
  });
  afterAll(() => vigia?.close());

  it("says what to connect and to load, claims nothing from empty mirrors, and looks CVEs up with no model", async () => {
    const page = await open(vigia);
    const main = page.getByRole("main");
    await expectText(
      main,
      /Connect a model to chat.*VIGIA_MODEL_URL/,
      /Not loaded yet: CVE data, Package advisories, Knowledge base.*vigia sync --from/,
    );
    await expectUsable(page);
    await page.getByRole("searchbox", { name: "Look up a vulnerability" }).fill("gateway");
    await page.keyboard.press("Enter");
    await expectText(main, /Not available|incomplete/);
    expect(await main.innerText()).not.toMatch(/found nothing|Not affected/);

    await loadCves(vigia.app);
    await page.goto("/");
    await page.getByRole("searchbox", { name: "Look up a vulnerability" }).fill("cve 2024 1001");
    await page.keyboard.press("Enter");
    await expectText(main, "9.8 Critical");
  });

  it("shows a sync while it runs", async () => {
    const silentSource = await listen(() => {});
    const syncing = await startVigia(testEnv({}, `[cve]\nkev_feeds_url = "${silentSource.url}"`), { sync: true });
    onTestFinished(async () => {
      await syncing.close();
      await silentSource.close();
    });
    const page = await open(syncing);
    await page.getByRole("progressbar", { name: "Loading: CVE data" }).waitFor();
    await page.getByRole("link", { name: "See status" }).click();
    await page.getByRole("heading", { name: "Mirrors" }).waitFor();
    await page.getByRole("progressbar", { name: "Loading: CVE data" }).waitFor();
  });

  it("says how to sign in after signing out, and when the sign-in has lapsed", async () => {
    const page = await open(vigia);
    await button(page, "Preferences").click();
    await button(page, "Sign out").click();
    await expectText(page.getByRole("main"), `vigia sign-in --port ${new URL(vigia.url).port}`);
    await expectUsable(page);

    await page.goto(await vigia.signInLink());
    await page.getByRole("link", { name: "Files" }).waitFor();
    await page.context().clearCookies();
    // Not a click: a request of the first page may be refused sooner, and take the link away.
    await page.evaluate(() => history.pushState(null, "", "/files"));
    await expectText(page.getByRole("main"), "vigia sign-in");
  });

  it("leads back from an address that is no page", async () => {
    const page = await open(vigia, "/nowhere");
    await expectText(page.getByRole("main"), "There is no such page");
    await expectUsable(page);
    await page.getByRole("link", { name: "Go to the start" }).click();
    await page.getByRole("heading", { name: "Look up a vulnerability" }).waitFor();
  });

  it("follows the browser's language and theme until told otherwise", async () => {
    const page = await open(vigia, "/files", { locale: "es-ES", colorScheme: "dark" });
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    await expectText(page.getByRole("main"), "Analizar un archivo");
    expect(await page.locator("html").getAttribute("lang")).toBe("es");
    expect(await background()).not.toBe("rgb(255, 255, 255)");

    await button(page, "Preferencias").click();
    await page.getByLabel("Tema").selectOption("light");
    await page.getByLabel("Idioma").selectOption("en");
    await page.getByText("Analyse a file").waitFor();
    expect(await background()).toBe("rgb(255, 255, 255)");
  });

  it("is navigated by keyboard, and by a drawer on a phone", async () => {
    const page = await open(vigia, "/kb");
    const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
    await page.getByRole("heading", { name: "Knowledge base" }).waitFor();
    await page.keyboard.press("Tab");
    expect(await focused()).toBe("Search the knowledge base");
    await page.getByRole("link", { name: "Skip to content" }).press("Enter");
    await page.keyboard.press("Tab");
    expect(await focused()).toBe("Search the knowledge base");

    await page.setViewportSize(PHONE);
    await button(page, "Menu").press("Enter");
    await expectUsable(page);
    await page.keyboard.press("Escape");
    await eventually(focused).toBe("Menu");
    await page.keyboard.press("Enter");
    await page.getByRole("link", { name: "Packages" }).click();
    await page.getByRole("heading", { name: "Packages" }).waitFor();
    expect(await page.getByRole("dialog").count()).toBe(0);
  });
});
