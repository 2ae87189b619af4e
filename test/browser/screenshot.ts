/**
 * Takes docs/web-app.png from the running product: `npx tsx test/browser/screenshot.ts FEEDS`, where FEEDS is a folder
 * for `vigia sync --from`. It replays a real model's turn, so that it needs no model and comes out the same each time.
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

/** Word for word from a transcript of `npm run eval -- --only t13`. */
const RECORDED = {
  model: "SmolLM3-3B",
  question: "Is Log4j 2.17.1 affected by CVE-2021-44228?",
  steps: [
    calls("cve_lookup", { id: "CVE-2021-44228" }),
    says("Yes, Log4j 2.17.1 is affected by CVE-2021-44228. The vulnerability was fixed in Log4j 2.15.0."),
  ],
};

const [feeds] = process.argv.slice(2);
if (feeds === undefined) throw new Error("Name a folder of feeds, as `vigia sync --download-to` writes it.");

const model = await scripted(always(says("Noted.")));
model.listing.id = RECORDED.model;
const server = await serveBuild(freshBuild(), { ...scratchEnv(), ...model.env, VIGIA_MODEL: RECORDED.model });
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
  model.script(...RECORDED.steps);
  await ask(page, RECORDED.question);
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
