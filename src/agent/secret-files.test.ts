import { expect, it } from "vitest";
import { isSecretPath } from "./secret-files.ts";

it.each([
  ".env",
  "api/.env.production",
  "prod.env",
  ".envrc",
  "tls/Server.PEM",
  "id_ed25519",
  ".ssh/config",
  ".aws/config",
  ".npmrc",
  ".zsh_history",
  "credentials",
  "config/secrets.yml",
  "client_secret.json",
  "terraform.tfstate.backup",
  ".git/config",
])("%s is a likely secret", (path) => {
  expect(isSecretPath(path)).toBe(true);
});

it.each([
  ".env.example",
  "id_rsa.pub",
  "src/secrets.ts",
  "src/token.py",
  "environment.yml",
  "keyboard.txt",
  "docs/passwords.md",
  ".git/HEAD",
])("%s is not", (path) => {
  expect(isSecretPath(path)).toBe(false);
});
