import { hostOf } from "../../net/destination.ts";
import { unescapedLayers } from "./escapes.ts";
import type { ExposedKind } from "./messages.ts";

/** Each is matched against whole segments of the path, so /.github and /env-files open. */
const EXPOSED: Record<ExposedKind, string[]> = {
  version_control: [String.raw`\.(?:git|svn|hg|bzr)`],
  environment: [String.raw`\.env(?:rc|[._~-][\w.~-]*|~)?`],
  credentials: [
    String.raw`\.(?:ssh|aws|azure|kube|docker|gnupg)`,
    String.raw`\.(?:git-credentials|htpasswd|netrc|npmrc|pypirc|pgpass|\w+_history)`,
    "id_(?:rsa|dsa|ecdsa|ed25519)",
    "etc/(?:passwd|shadow)",
  ],
  server_configuration: [
    String.raw`\.htaccess|\.ds_store|web\.config|web-inf|wp-config\.php[\w.~-]*|terraform\.tfstate[\w.]*`,
  ],
  backup: [
    String.raw`[^/]+\.(?:php|aspx?|jsp|config|sql)(?:\.(?:bak|old|orig|save|swp)|~)`,
    String.raw`(?:backup|dump|db|database)\.sql(?:\.\w+)?`,
  ],
  diagnostics: [String.raw`phpinfo\.php|actuator/(?:env|heapdump|configprops)|proc/self`],
};

const PATTERNS = Object.entries(EXPOSED).map(([kind, names]) => ({
  kind: kind as ExposedKind,
  pattern: new RegExp(String.raw`/(?:${names.join("|")})(?:$|[/;?#\s])`),
}));

/** A code host's page for a file in a public repository is published on purpose, whatever the file is called. */
const REPOSITORY_VIEWS = new Map([
  ["github.com", /^\/[^/]+\/[^/]+\/(?:blob|tree|blame|commits)\//],
  ["gitlab.com", /\/-\/(?:blob|tree|blame)\//],
]);

/** The kind of file that the path asks for, if it is one that scanners look for. */
export function findExposedFile(url: URL): ExposedKind | undefined {
  if (REPOSITORY_VIEWS.get(hostOf(url))?.test(url.pathname)) return undefined;
  const paths = unescapedLayers(url.pathname).map((path) => path.toLowerCase().replace(/[/\\]+/g, "/"));
  return PATTERNS.find(({ pattern }) => paths.some((path) => pattern.test(path)))?.kind;
}
