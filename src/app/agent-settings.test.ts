import { expect, it } from "vitest";
import { testApp, testEnv } from "../../test/support/app.ts";
import { agentSettings } from "./agent-settings.ts";

it.each([
  [{ VIGIA_S3_URL: "s3://uploads" }, true],
  [{}, false],
])("with %j, counts the S3 key as vigia's own: %s", async (variables, isHidden) => {
  const { keyVariables } = agentSettings(await testApp(testEnv(variables)));
  expect(keyVariables.includes("AWS_SECRET_ACCESS_KEY")).toBe(isHidden);
});
