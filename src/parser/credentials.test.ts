import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { zip } from "../../test/samples/archives.ts";
import { eml } from "../../test/samples/documents.ts";
import { ready } from "../../test/samples/parse.ts";
import { findCredentials, redactCredentials } from "./credentials.ts";

/** Made up here, so that no scanner takes this file for a leak. */
const filler = (length) => "Zq7x".repeat(length).slice(0, length);
const AWS_ID = `AKIA${filler(16).toUpperCase()}`;

const KINDS = [
  ["AWS access key id", "id=", AWS_ID],
  ["AWS secret key", "aws_secret_access_key = ", filler(40)],
  ["GitHub token", "token: ", `ghp_${filler(36)}`],
  ["GitHub token", "", `github_pat_${filler(82)}`],
  ["GitLab token", "", `glpat-${filler(20)}`],
  ["Slack token", "", `xoxb-1234-${filler(24)}`],
  ["Slack webhook", "https://hooks.slack.com/services/", `T000/B000/${filler(24)}`],
  ["Discord webhook", "https://discord.com/api/webhooks/123456789012345678/", filler(68)],
  ["Stripe key", "", `sk_live_${filler(24)}`],
  ["Google API key", "", `AIza${filler(35)}`],
  ["Google OAuth secret", "", `GOCSPX-${filler(28)}`],
  ["Anthropic API key", "", `sk-ant-api03-${filler(80)}`],
  ["OpenAI API key", "", `sk-proj-${filler(80)}`],
  ["Hugging Face token", "", `hf_${filler(34)}`],
  ["npm token", "_authToken=", `npm_${filler(36)}`],
  ["PyPI token", "", `pypi-Ag${filler(70)}`],
  ["SendGrid key", "", `SG.${filler(22)}.${filler(43)}`],
  ["Vault token", "", `hvs.${filler(30)}`],
  ["DigitalOcean token", "", `dop_v1_${"a1".repeat(32)}`],
  ["Telegram bot token", "bot123456789:", `AA${filler(33)}`],
  ["Azure storage key", "AccountKey=", `${filler(86)}==`],
  ["JSON web token", "", `eyJ${filler(17)}.eyJ${filler(30)}.${filler(43)}`],
  ["authorization header", "Authorization: Bearer ", filler(30)],
  ["password in a URL", "postgres://app:", "tulips", "@db.example/app"],
  ["password or secret", 'DB_PASSWORD="', "tulips4ever", '"'],
  ["private key", `-----BEGIN RSA ${"PRIVATE"} KEY-----\n`, `${filler(64)}\n${filler(20)}==`, "\n-----END"],
  ["private key", `"-----BEGIN ${"PRIVATE"} KEY-----\\n`, `${filler(64)}\\n${filler(20)}==`, '\\n-----END"'],
];

describe("credential patterns", () => {
  it.each(KINDS)("finds and redacts: %s", (kind, before, value, after = "") => {
    const text = `first line\n${before}${value}${after} # last`;
    expect(findCredentials(text)).toEqual([{ kind, value, index: 11 + before.length }]);
    expect(redactCredentials(text)).toBe(`first line\n${before}[redacted ${kind}]${after} # last`);
  });

  it.each([
    "password: $DB_PASSWORD_1",
    "password = getPassword2(user)",
    "api_key = process.env.KEY_2",
    "password=********",
    "https://user:password@example.org and https://example.org:8443/a@b",
    "Failed password for root from 192.0.2.1 port 22",
    '"csrf-token": "^1.2.3-beta4"',
    "sha512-ZqZq7xZq7xZq7xZq7xZq7xZq7xZq7xZq7xZq7xZq7xZq7xZq7x==",
    "task-0123456789abcdef0123456789abcdef",
  ])("leaves alone: %s", (text) => {
    expect(findCredentials(text)).toEqual([]);
  });

  it("leaves no value behind, whatever lines stand around it", () => {
    fc.assert(
      fc.property(
        fc.string(),
        fc.constantFrom(...KINDS),
        fc.string(),
        (above, [, before, value, after = ""], below) => {
          expect(redactCredentials(`${above}\n${before}${value}${after}\n# ${below}`)).not.toContain(value);
        },
      ),
      { seed: 1 },
    );
  });
});

describe("credentials in a file", () => {
  it("are reported by kind and place", async () => {
    const result = await ready("a.zip", zip({ "app/.env": `DEBUG=1\nID=${AWS_ID}\n` }));
    expect(result.credentials).toEqual([{ kind: "AWS access key id", file: 1, line: 2 }]);
    expect(result.warnings).toEqual([
      {
        code: "credentials_detected",
        locator: "a.zip!app/.env",
        message: "a.zip!app/.env holds what looks like a credential (AWS access key id) at line 2.",
        message_coded: {
          code: "parser.warning",
          values: {
            locator: "a.zip!app/.env",
            finding: {
              code: "parser.credential",
              values: { kind: "AWS access key id", lines: [2], more_lines: 0 },
              text: "holds what looks like a credential (AWS access key id) at line 2",
            },
          },
        },
      },
    ]);
  });

  it("show their value only in the text, and in the field for the leak check", async () => {
    const body = { type: "text/plain", content: `https://example.org/?id=${AWS_ID}` };
    const { chunks, secret_values, ...shown } = await ready("a.eml", eml({ Subject: `key ${AWS_ID}` }, [body]));
    expect(secret_values).toEqual([AWS_ID]);
    expect(JSON.stringify(chunks)).toContain(AWS_ID);
    expect(JSON.stringify(shown).toUpperCase()).not.toContain(AWS_ID);
  });
});
