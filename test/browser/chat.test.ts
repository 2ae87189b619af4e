import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { always, calls, fails, hangs, says, thinks, uses } from "../fakes/scripted-model.ts";
import {
  button,
  chosenFile,
  DESKTOP,
  describeInBrowser,
  eventually,
  expectText,
  expectUsable,
  give,
  PHONE,
  send,
} from "./browser.ts";
import { fullInstallation, MAIL } from "./installation.ts";

describeInBrowser("chat in the browser", (open) => {
  const vigia = fullInstallation();

  const lastRequest = () => vigia.model.requests.at(-1);
  const offered = () => lastRequest().request.tools.map(({ name }) => name);

  it("answers from a tool call, with its target, duration, tokens and cost", async () => {
    vigia.model.script(
      [
        thinks("I need the record."),
        says("Let me look."),
        calls("cve_lookup", { id: "CVE-2024-1001" }),
        uses(1000, 20),
      ],
      [says("It is **urgent**."), uses(3000, 180)],
    );
    const page = await open(vigia);
    await expectUsable(page);
    await page.getByRole("textbox", { name: "Message" }).fill("How bad is it?");
    await page.keyboard.press("Enter");

    const turn = page.getByRole("article");
    await expectText(turn, /How bad is it\? Reasoning Let me look\. CVE record CVE-2024-1001 .*m?s It is urgent\./);
    await expectText(turn, "priced · 4,000 tokens in, 200 out · $0.01");
    expect(await turn.locator("strong").innerText()).toBe("urgent");
    expect(await page.getByRole("textbox", { name: "Message" }).inputValue()).toBe("");
    await expectText(page.getByRole("navigation", { name: "Pages" }), "How bad is it?");
  });

  it("offers the model only what the switches allow, and remembers them and the model", async () => {
    vigia.model.script(always(says("Done.")));
    const page = await open(vigia);
    await send(page, "First");
    await button(page, "Regenerate").waitFor();
    expect(offered()).toContain("cve_lookup");
    expect(offered()).not.toContain("web_search");

    await page.getByRole("switch", { name: "Web" }).click();
    await page.getByRole("switch", { name: "CVE" }).click();
    await page.getByRole("combobox", { name: "Model" }).selectOption("small");
    await send(page, "Second");
    await expectText(page.getByRole("article").nth(1), "small ·", /context/i);
    expect(lastRequest().body.model).toBe("small");
    expect(offered()).toContain("web_search");
    expect(offered()).not.toContain("cve_lookup");

    await page.goto("/");
    expect(await page.getByRole("switch", { name: "Web" }).isChecked()).toBe(true);
    expect(await page.getByRole("combobox", { name: "Model" }).inputValue()).toBe("small");
    await expectText(page.getByRole("note"), /context/i);
  });

  it("picks a run up again after a reload, without doubling its text", async () => {
    const { promise: mayFinish, resolve: finish } = gate();
    vigia.model.script([says("Looking it up."), calls("cve_lookup", { id: "CVE-2024-1002" })], () =>
      mayFinish.then(() => says("It is minor.")),
    );
    const page = await open(vigia);
    await send(page, "And this one?");
    await expectText(page.getByRole("article"), /Looking it up\. CVE record.*s Working…/);

    await page.reload();
    await button(page, "Stop").waitFor();
    finish();
    await button(page, "Regenerate").waitFor();
    expect(await page.locator(".prose").allInnerTexts()).toEqual(["Looking it up.", "It is minor."]);
  });

  it("stops, regenerates and edits", async () => {
    vigia.model.script(
      [says("Half an answer"), hangs()],
      says("A whole answer."),
      says("More."),
      says("About the edit."),
    );
    const page = await open(vigia);
    const turns = page.getByRole("article");
    await send(page, "Original question");
    await expectText(turns, "Half an answer");
    await button(page, "Stop").click();
    await expectText(turns, "Half an answer You stopped this answer.");
    await eventually(() => lastRequest().cancelled).toBe(true);

    await button(page, "Regenerate").click();
    await expectText(turns, /^Original question A whole answer\. priced/);
    await send(page, "Follow-up");
    await expectText(turns, /More\. priced/);

    await button(turns.first(), "Edit").click();
    await page.getByRole("textbox", { name: "Edit your message" }).fill("Edited question");
    await page.keyboard.press("Enter");
    await expectText(turns, /^Edited question About the edit\./);
    expect(await turns.count()).toBe(1);
    expect(JSON.stringify(lastRequest().body)).not.toMatch(/Original question|Follow-up/);
  });

  it("says that a model failed, and keeps a message that did not reach the server", async () => {
    vigia.model.script(fails(500, "The model ran out of memory."));
    const page = await open(vigia);
    await send(page, "Anyone there?");
    await expectText(page.getByRole("alert"), "The model did not finish.", "out of memory");

    await page.context().setOffline(true);
    await send(page, "Do not lose this");
    await expectText(page.getByRole("alert"), "vigia did not answer");
    await page.context().setOffline(false);
    await page.reload();
    expect(await page.getByRole("textbox", { name: "Message" }).inputValue()).toBe("Do not lose this");
  });

  it("reconnects to a run when its stream breaks", async () => {
    vigia.model.script([says("Still going"), hangs()]);
    const page = await open(vigia);
    await page.route("**/stream", (route) => route.abort());
    await send(page, "Take your time");
    await page.getByText("Reconnecting…").waitFor();
    await page.unroute("**/stream");
    await page.getByText("Reconnecting…").waitFor({ state: "detached" });
    await expectText(page.locator(".prose"), /^Still going$/);
    await page.keyboard.press("Escape");
    await page.getByText("You stopped this answer.").waitFor();
  });

  it("lists, searches, renames, exports and deletes conversations", async () => {
    const user = await vigia.as("lister");
    vigia.model.script(
      says("Rotate the key."),
      calls("cve_lookup", { id: "CVE-2024-1001" }),
      says("Patch the gateway."),
    );
    await user.chat({ text: "A leaked key" });
    await user.chat({ text: "An old appliance", cve: true });
    const page = await open(user);
    const list = page.locator(".conversations a");
    await eventually(() => list.allInnerTexts()).toEqual(["An old appliance", "A leaked key"]);
    await page.getByRole("searchbox", { name: "Search conversations" }).fill("gateway");
    await eventually(() => list.count()).toBe(1);
    await list.click();

    await button(page, "Rename").click();
    await expectUsable(page);
    await page.keyboard.type("Gateway triage");
    await page.keyboard.press("Enter");
    await page.getByRole("heading", { name: "Gateway triage" }).waitFor();
    await expectText(list, "Gateway triage");

    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Export as Markdown" }).click(),
    ]);
    expect(download.suggestedFilename()).toMatch(/\.md$/);
    expect(readFileSync(await download.path(), "utf8")).toMatch(/Gateway triage.*Patch the gateway\..*nvd/is);

    const address = page.url();
    await button(page, "Delete").click();
    await button(page.getByRole("dialog"), "Delete").click();
    await page.getByText("No conversation has those words.").waitFor();
    await page.goto(address);
    await expectText(page.getByRole("alert"), "Not found");
  });

  it("attaches files by drop, paste and choice, each with its status and warnings", async () => {
    vigia.model.script(calls("file_search", { query: "sign in" }), says("It is phishing."));
    const page = await open(vigia);
    const chips = page.getByRole("list", { name: "Attachments" });
    await button(page, "Send").waitFor();
    await give(page, "drop", "notice.eml", MAIL);
    await give(page, "paste", "unwanted.txt", "Some notes.");
    await page.getByLabel("Attach files").setInputFiles(chosenFile("large.bin", Buffer.alloc(20_000_000)));
    await expectText(chips, /notice\.eml eml · .*Sender mismatch/, /unwanted\.txt text · 11 B/, /large\.bin .*1 MB/);
    await expectUsable(page);
    await button(page, "Remove unwanted.txt").click();

    await send(page, "What is this?");
    await expectText(page.getByRole("article"), /notice\.eml .*Sender mismatch.* It is phishing\./);
    expect(await chips.getByRole("listitem").count()).toBe(1);
    await eventually(async () => (await vigia.api("/v1/files")).body.data).toEqual([]);
    await page.getByRole("link", { name: /File search/ }).click();
    await expectText(page.getByRole("region", { name: "Evidence" }), /notice\.eml:\d+.*Sign in at/);
  });

  it("opens a long conversation at its end", async () => {
    vigia.model.script(always(says("A paragraph of the answer.\n\n".repeat(12))));
    const { conversationId } = await vigia.chat({ text: "Question 0" });
    for (let turn = 1; turn < 15; turn++) await vigia.chat({ text: `Question ${turn}` }, conversationId);
    const page = await open(vigia, `/c/${conversationId}`);
    await eventually(async () => (await button(page, "Regenerate").boundingBox()).y).toBeLessThan(DESKTOP.height);
    await page.getByText("Question 0", { exact: true }).last().scrollIntoViewIfNeeded();
    await button(page, "Go to the latest message").click();
    await eventually(async () => (await button(page, "Regenerate").boundingBox()).y).toBeLessThan(DESKTOP.height);
  });

  it("follows a long answer down, unless the reader has scrolled up", async () => {
    const { promise: mayFinish, resolve: finish } = gate();
    const long = "A line of the answer.\n\n".repeat(60);
    vigia.model.script([says(long), calls("kb_search", { query: "pepper" })], () =>
      mayFinish.then(() => says(`${long}The end.`)),
    );
    const page = await open(vigia, "/", { viewport: PHONE });
    const scroller = page.locator(".turns");
    const fromEnd = () => scroller.evaluate((box) => box.scrollHeight - box.scrollTop - box.clientHeight);
    await send(page, "Tell me all");
    await page.getByText("Knowledge search").waitFor();
    await eventually(fromEnd).toBeLessThan(2);

    await scroller.evaluate((box) => box.scrollTo(0, 0));
    await button(page, "Go to the latest message").waitFor();
    finish();
    await button(page, "Regenerate").waitFor();
    expect(await scroller.evaluate((box) => box.scrollTop)).toBe(0);
    await button(page, "Go to the latest message").click();
    await eventually(fromEnd).toBeLessThan(2);
  });
});

function gate() {
  let resolve;
  const promise = new Promise((open) => {
    resolve = open;
  });
  return { promise, resolve };
}
