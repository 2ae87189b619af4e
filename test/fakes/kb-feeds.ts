import { join } from "node:path";
import type { App } from "../../src/app/app.ts";
import { kbPart } from "../../src/app/kb.ts";
import type { SyncStep } from "../../src/core/sync.ts";
import { writeArchive } from "../../src/research/kb/archive.ts";
import { tempDir } from "../support/temp.ts";

export const FAKE_COMMIT = "c".repeat(40);

const filler = "Review the setting with the team that owns it, and write down what was decided. ".repeat(6);

const technique = (id: string, name: string, more = {}) => ({
  id: `attack-pattern--${id}`,
  type: "attack-pattern",
  name,
  description: `Adversaries may abuse <code>${name}</code> to run code.(Citation: Some (old) report)`,
  external_references: [{ source_name: "mitre-attack", external_id: id, url: `https://attack.example/${id}` }],
  ...more,
});

const relationship = (from: string, type: string, to: string) => ({
  id: `relationship--${from}-${type}`,
  type: "relationship",
  relationship_type: type,
  source_ref: `attack-pattern--${from}`,
  target_ref: `attack-pattern--${to}`,
});

/** Made-up documents in the layout of four of the sources. */
export const KB_FILES: Record<string, Record<string, string>> = {
  "owasp-cheatsheets": {
    LICENSE: "A made-up licence.",
    "cheatsheets/Password_Storage_Cheat_Sheet.md": `# Password Storage Cheat Sheet\r\n\r\nHash each password with Argon2id.\r\n\r\n## Peppering\r\n\r\n${filler}A pepper is kept apart from the database.`,
    "cheatsheets/Docker_Security_Cheat_Sheet.md": `# Docker Security Cheat Sheet\n\n${Array.from({ length: 30 }, (_, at) => `## Rule ${at + 1}\n\n${filler}`).join("\n\n")}`,
    "cheatsheets/Moved_Cheat_Sheet.md": "# Moved\n\nSee elsewhere.",
    "cheatsheets/XSS_Filter_Evasion_Cheat_Sheet.md": `# Left out\n\n${filler}`,
  },
  "owasp-wstg": {
    "document/4-Testing/05-SQL.md": `# Testing for SQL Injection\n\n|ID|\n|---|\n|WSTG-INPV-05|\n\n## Summary\n\n${filler}`,
  },
  tldr: {
    "pages/common/nmap.md": "# nmap\n\n> Network port scanner.\n\n- [r]ead hosts from a file:\n\n`nmap -iL {{file}}`",
    "pages/common/cowsay.md": "# cowsay\n\n> Not a security tool.",
    "pages.es/common/nmap.md": "# nmap\n\n> Una traducción.",
  },
  "mitre-attack": {
    "LICENSE.txt": "A made-up licence.",
    "enterprise-attack/enterprise-attack.json": JSON.stringify({
      objects: [
        technique("T1059", "Command Interpreter"),
        technique("T1059.001", "PowerShell"),
        technique("T1086", "Old PowerShell", { revoked: true }),
        technique("T1001", "Older PowerShell", { revoked: true }),
        technique("T1064", "Scripting", { x_mitre_deprecated: true }),
        technique("T1999", "Broken", { description: 5 }),
        relationship("T1059.001", "subtechnique-of", "T1059"),
        relationship("T1086", "revoked-by", "T1059.001"),
        relationship("T1001", "revoked-by", "T1086"),
      ],
    }),
  },
};

/** A folder for `--from`. */
export async function kbFeeds(sources = KB_FILES, folder = tempDir()): Promise<string> {
  for (const [id, texts] of Object.entries(sources)) {
    const files = new Map(Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)]));
    await writeArchive(join(folder, "kb", `${id}.tar.gz`), "repo-main", { files, commit: FAKE_COMMIT });
  }
  return folder;
}

/** Syncs, and returns each step by its source. */
export async function syncKb(app: App, options: { from?: string; downloadTo?: string }) {
  const steps: Record<string, SyncStep> = {};
  await (await app.use(kbPart)).sync({
    ...options,
    signal: new AbortController().signal,
    report(event) {
      if (event.type === "step") steps[event.step.item] = event.step;
    },
  });
  return steps;
}
