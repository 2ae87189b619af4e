/** Key and token patterns. Every repeat is bounded, so that a scan takes time in proportion to the text. */

interface Credential {
  kind: string;
  /** Where the value starts in the text. */
  index: number;
  value: string;
}

/** The value is the pattern's first group, or else its whole match. Where two overlap, the earlier row names it. */
const PATTERNS: [kind: string, pattern: RegExp][] = [
  [
    "private key",
    /-----BEGIN [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn]){0,16}(?:[\w-]{1,20}: [^\n]{1,80}\s{1,16}){0,4}([A-Za-z0-9+/](?:[A-Za-z0-9+/=\s]|\\[rn]){6,16000}[A-Za-z0-9+/=])/dg,
  ],
  ["AWS access key id", /(?<![A-Za-z0-9])(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}(?![A-Za-z0-9])/dg],
  [
    "AWS secret key",
    /(?:aws_?secret_?(?:access_?)?key|secret_?access_?key)["' \t]{0,8}[:=]["' \t]{0,8}([a-z0-9/+]{40})/dgi,
  ],
  ["GitHub token", /\b(?:gh[pousr]_[A-Za-z0-9]{30,255}|github_pat_\w{22,255})/dg],
  ["GitLab token", /\bgl(?:pat|dt|rt|ptt)-[\w-]{20,255}/dg],
  ["Slack token", /\b(?:xox[abeoprs]|xapp)-[A-Za-z0-9-]{10,255}/dg],
  ["Slack webhook", /hooks\.slack\.com\/(?:services|workflows)\/([A-Za-z0-9/]{20,120})/dg],
  ["Discord webhook", /discord(?:app)?\.com\/api\/webhooks\/\d{15,22}\/([\w-]{40,100})/dg],
  ["Stripe key", /\b(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,255}/dg],
  ["Google API key", /\bAIza[\w-]{35}/dg],
  ["Google OAuth secret", /\b(?:GOCSPX-[\w-]{28}|ya29\.[\w-]{30,2000})/dg],
  ["Anthropic API key", /\bsk-ant-[\w-]{20,255}/dg],
  ["OpenAI API key", /\bsk-(?:(?:proj|svcacct|admin|or-v1)-[\w-]{20,255}|[A-Za-z0-9]{32,255})/dg],
  ["Hugging Face token", /\bhf_[A-Za-z0-9]{34,64}/dg],
  ["npm token", /\bnpm_[A-Za-z0-9]{36}/dg],
  ["PyPI token", /\bpypi-Ag[\w-]{50,1000}/dg],
  ["SendGrid key", /\bSG\.[\w-]{22}\.[\w-]{43}/dg],
  ["Vault token", /\bhv[sb]\.[\w-]{24,255}/dg],
  ["DigitalOcean token", /\bdo[opr]_v1_[a-f0-9]{64}/dg],
  ["Telegram bot token", /:(?<=\d{8}:)(AA[\w-]{33})(?![\w-])/dg],
  ["Azure storage key", /\b(?:Account|SharedAccess)Key=([A-Za-z0-9+/]{40,88}={0,2})/dg],
  ["JSON web token", /(?<![\w-])eyJ[\w-]{8,2000}\.eyJ[\w-]{4,8000}\.[\w-]{8,2000}/dg],
  ["authorization header", /\bauthorization["']?[:=] ?["']?(?:bearer|basic|token) ([\w.~+/-]{12,2000}={0,2})/dgi],
  ["password in a URL", /:\/\/[^\s:/@"'<>]{0,100}:([^\s/@"'<>]{3,200})@[\w[]/dg],
  [
    "password or secret",
    /(?:passw(?:or)?d|passphrase|secret(?:[_-]?key)?|api[_-]?key|[_-]token|(?:access|auth)token)["']?[ \t]{0,8}[:=][ \t]{0,8}["']?([^\s"'`,;&<>()[\]{}\\]{8,200})(?![^\s"'`,;&<])/dgi,
  ],
];

/** Kinds told only by what stands before the value, which may as well be a variable or a placeholder. */
const LOOKS_REAL: Record<string, (value: string) => boolean> = {
  "password in a URL": (value) => !isPlaceholder(value),
  "password or secret": (value) => !isPlaceholder(value) && /\d/.test(value) && /[a-z]/i.test(value),
};

/** In the order of the text, and never overlapping. */
export function findCredentials(text: string): Credential[] {
  const found: Credential[] = [];
  for (const [kind, pattern] of PATTERNS) {
    for (const match of text.matchAll(pattern)) {
      const value = match[1] ?? match[0];
      const index = match.indices?.[1]?.[0] ?? match.index;
      if (LOOKS_REAL[kind]?.(value) ?? true) found.push({ kind, index, value });
    }
  }
  let end = 0;
  return found
    .sort((a, b) => a.index - b.index)
    .filter(({ index, value }) => {
      if (index < end) return false;
      end = index + value.length;
      return true;
    });
}

/** Replaces each value by `[redacted KIND]`. */
export function redactCredentials(text: string): string {
  let redacted = "";
  let from = 0;
  for (const { kind, index, value } of findCredentials(text)) {
    redacted += `${text.slice(from, index)}[redacted ${kind}]`;
    from = index + value.length;
  }
  return redacted + text.slice(from);
}

function isPlaceholder(value: string): boolean {
  return /^(?:[$%{[~^]|\*+$|x+$|pass(?:word)?$|your[_-]|\d+\.\d+\.\d+|(?:process|this|self|os)\.)/i.test(value);
}
