import axe from "axe-core";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchChromium } from "../../bench/chromium.ts";
import { describeWith } from "../support/needs.ts";

export const DESKTOP = { width: 1440, height: 900 };
export const PHONE = { width: 390, height: 844 };

const PATIENCE_MS = 60_000;

export type Open = (
  user: { signInLink(): Promise<string> },
  path?: string,
  options?: BrowserContextOptions,
) => Promise<Page>;

/**
 * A suite in Chromium. `open` signs in with a new profile and goes to a page. Every test fails if the page throws,
 * breaks its Content-Security-Policy, or asks anything of another origin.
 */
export function describeInBrowser(title: string, body: (open: Open) => void): void {
  describeWith({ programs: ["chromium"] }, title, () => {
    let browser: Browser;
    const faults: string[] = [];

    beforeAll(async () => {
      browser = await launchChromium();
    });
    afterAll(() => browser?.close());
    afterEach(async () => {
      for (const context of browser.contexts()) await context.close();
      expect(faults.splice(0)).toEqual([]);
    });

    body(async (user, path = "/", options = {}) => {
      const link = new URL(await user.signInLink());
      const context = await browser.newContext({
        baseURL: link.origin,
        viewport: DESKTOP,
        locale: "en-US",
        ...options,
      });
      context.setDefaultTimeout(PATIENCE_MS);
      context.on("request", (request) => new URL(request.url()).origin !== link.origin && faults.push(request.url()));
      context.on("weberror", (error) => faults.push(String(error.error().stack)));
      context.on(
        "console",
        (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()),
      );
      const page = await context.newPage();
      if (path === "/") {
        await page.goto(link.href);
      } else {
        await context.request.get(link.href);
        await page.goto(path);
      }
      return page;
    });
  });
}

export const eventually = <Value>(read: () => Value) => expect.poll(read, { timeout: PATIENCE_MS });

export async function expectText(locator: Locator, ...texts: (string | RegExp)[]): Promise<void> {
  const read = async () => (await locator.allInnerTexts()).join("\n").replace(/\s+/g, " ");
  for (const text of texts) await eventually(read).toMatch(text);
}

/** No serious or critical finding of axe, and nothing wider than the screen. */
export async function expectUsable(page: Page): Promise<void> {
  await page.waitForFunction(() => document.querySelector(".skeleton") === null);
  if (await page.evaluate(() => window.axe === undefined)) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
  const tooWide = await page.$$eval("html, .page, .turns, .evidence-body", (boxes) =>
    boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => `too wide: ${box.className || box.tagName}`),
  );
  expect([...serious, ...tooWide], page.url()).toEqual([]);
}

export const button = (within: Page | Locator, name: string) => within.getByRole("button", { name, exact: true });

export async function send(page: Page, message: string): Promise<void> {
  await page.getByRole("textbox", { name: "Message", exact: true }).fill(message);
  await button(page, "Send").click();
}

/** Hands the page a file as the desktop would. */
export async function give(page: Page, how: "drop" | "paste", name: string, content: string): Promise<void> {
  await page.evaluate(
    ([how, name, content]) => {
      const data = new DataTransfer();
      data.items.add(new File([content], name));
      const bubbling = { bubbles: true, cancelable: true };
      document.body.dispatchEvent(
        how === "drop"
          ? new DragEvent("drop", { ...bubbling, dataTransfer: data })
          : new ClipboardEvent("paste", { ...bubbling, clipboardData: data }),
      );
    },
    [how, name, content],
  );
}

export const chosenFile = (name: string, content: string | Buffer) => ({
  name,
  mimeType: "application/octet-stream",
  buffer: Buffer.from(content),
});
