import { expect, it } from "vitest";
import { commandEnvironment } from "./command-env.ts";

it("keeps the user's environment, without our keys, a provider's, or copies of them", () => {
  const kept = { PATH: "/bin", SHODAN_API_KEY: "theirs", VIGIA_HOME: "/state", EDITOR: "none" };
  const env = {
    ...kept,
    VIGIA_API_KEY: "a",
    VIGIA_MODEL_KEY: "none",
    VIGIA_DATABASE_URL: "postgres://user:password@db",
    OPENAI_API_KEY: "made-up-key-for-a-test",
    AZURE_OPENAI_API_KEY: "b",
    ANTHROPIC_API_KEY: "c",
    ANTHROPIC_AUTH_TOKEN: "d",
    NVD_API_KEY: "e",
    BRAVE_API_KEY: "f",
    TAVILY_API_KEY: "g",
    GATEWAY_PASS: "h",
    CURL_HEADER: "Authorization: Bearer made-up-key-for-a-test",
  };
  expect(commandEnvironment(env, ["GATEWAY_PASS"])).toEqual(kept);
});
