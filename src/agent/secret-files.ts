import { basename, sep } from "node:path";

const SECRET_FOLDERS = new Set([
  ".ssh",
  ".gnupg",
  ".aws",
  ".azure",
  ".kube",
  ".docker",
  ".password-store",
  "secrets",
  ".secrets",
]);

const SECRET_NAMES = [
  /^\.env(rc)?($|[._-])|\.env$/,
  /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|keytab|kdbx|kirbi|ccache|ovpn|tfvars|tfstate)(\.(json|bak|backup|old))?$/,
  /^id_(rsa|dsa|ecdsa|ed25519)/,
  /^[._](netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials|vault-token|my\.cnf|s3cfg|dockercfg|\w*history)$/,
  /(^|[._-])(secrets?|credentials?|creds|passwords?|tokens?|api[_-]?keys?|service[_-]?account)(\.(json|ya?ml|toml|ini|txt|xml|csv|conf|cfg|properties))?$/,
  /^(g?shadow|kubeconfig|wp-config\.php|auth\.json)$/,
];

const NOT_SECRET = /\.(example|sample|template|dist|pub)$/;

const PRIVATE_KEY = /^-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----/m;

/** A guess from the path alone. `path` is relative to the workspace, so that the workspace's own name does not count. */
export function isSecretPath(path: string): boolean {
  const lower = path.toLowerCase();
  if (lower.split(sep).some((folder) => SECRET_FOLDERS.has(folder))) return true;
  // A remote's address in it may hold a token.
  if (`${sep}${lower}`.endsWith(`${sep}.git${sep}config`)) return true;
  const name = basename(lower);
  return !NOT_SECRET.test(name) && SECRET_NAMES.some((pattern) => pattern.test(name));
}

export function holdsPrivateKey(text: string): boolean {
  return PRIVATE_KEY.test(text);
}
