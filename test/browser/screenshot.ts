/**
 * Takes docs/web-app.png from the running product: `npx tsx test/browser/screenshot.ts FEEDS`, where FEEDS is a folder
 * for `vigia sync --from`. The model is scripted, with two deliberate faults for the checker to find.
 */
import { join } from "node:path";
import { launchChromium, signInLink } from "../../bench/chromium.ts";
import { serveBuild } from "../../bench/served-build.ts";
import { ROOT } from "../../scripts/bundle.ts";
import { freshBuild, scratchEnv } from "../../scripts/scratch.ts";
import { always, calls, says, scripted } from "../fakes/scripted-model.ts";

const EARLIER = [
  "Triage of a phishing mail",
  "Which Fortinet flaws are being exploited?",
  "Is lodash 4.17.15 safe to ship?",
];
const QUESTION = "We run Log4j 2.14.1 and Chrome 116. What do we patch first?";
const ANSWER = `**Patch Log4j first.** CVE-2021-44228 is listed in CISA KEV, and ransomware groups use it to get in without any action by a user.

| CVE | Product | CVSS | EPSS | Fixed in |
|---|---|---|---|---|
| CVE-2021-44228 | Log4j | 10.0 | 99.999% | 2.15.0 |
| CVE-2023-4863 | Chrome | 7.5 | 99.7% | 116.0.5845.187 |

Update Chrome in the same window, then review CVE-2021-45046.`;

const [feeds] = process.argv.slice(2);
if (feeds === undefined) throw new Error("Name a folder of feeds, as `vigia sync --download-to` writes it.");

const model = await scripted(always(says("Noted.")));
const server = await serveBuild(freshBuild(), { ...scratchEnv(), ...model.env });
const browser = await launchChromium();
try {
  server.run("sync", "cve", "--from", feeds);
  const page = await browser.newPage({
    viewport: { width: 1440, height: 820 },
    deviceScaleFactor: 1.5,
    locale: "en-US",
  });
  await page.goto(signInLink(server));
  for (const message of EARLIER) await ask(page, message);
  model.script(
    [calls("cve_lookup", { id: "CVE-2021-44228" }), calls("cve_lookup", { id: "CVE-2023-4863" })],
    says(ANSWER),
  );
  await ask(page, QUESTION);
  await page.locator("a.claim.contradicted").click();
  await page.locator(".tiles").waitFor();
  await page.mouse.move(0, 0);
  await page.evaluate("document.fonts.ready");
  await page.screenshot({ path: join(ROOT, "docs", "web-app.png") });
} finally {
  await browser.close();
  await server.stop();
  await model.close();
}

async function ask(page, message: string): Promise<void> {
  await page.getByRole("link", { name: "New chat" }).click();
  await page.getByRole("heading", { name: "What are you looking into?" }).waitFor();
  await page.getByRole("textbox", { name: "Message" }).fill(message);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Regenerate" }).waitFor();
}
