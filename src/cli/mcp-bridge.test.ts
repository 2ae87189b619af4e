import { expect, it, onTestFinished } from "vitest";
import { testApp, testEnv } from "../../test/support/app.ts";
import { listen } from "../../test/support/http.ts";
import { remoteServer } from "../app/remote.ts";
import { mcpBridge } from "./mcp-bridge.ts";

it("says so when the server answers with a page in place of MCP", async () => {
  const proxy = await listen((_, response) => response.end("<html>Sign in</html>"));
  onTestFinished(proxy.close);
  const app = await testApp(testEnv({ VIGIA_URL: proxy.url, VIGIA_API_KEY: "key" }));
  const result = await mcpBridge(remoteServer(app)!, [], 10_000).call("cve_lookup", {}, new AbortController().signal);
  expect(result).toMatchObject({ isError: true, content: [{ text: expect.stringContaining("not answer as an MCP") }] });
});
