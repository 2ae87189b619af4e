/** A namespace with no way out, for `unshare UNSHARE sh -c ENTER sh COMMAND...`. VIGIA_TEST_SEALED names its folder. */
import { join } from "node:path";

/** Public by every rule, but here it exists only on the namespace's loopback. */
export const PUBLIC_ADDRESS = "11.22.33.44";
export const SITE_HOST = "site.vigia.test";

/** The namespace's own `hosts` file, and `key.pem` and `cert.pem` for SITE_HOST, which its processes trust. */
export const sealedFile = (name: string) => join(process.env.VIGIA_TEST_SEALED, name);

export const UNSHARE = [
  "--user",
  "--map-root-user",
  "--net",
  "--mount",
  "--pid",
  "--fork",
  "--kill-child",
  "--mount-proc",
];

export const ENTER = `set -e; PATH=$PATH:/usr/sbin:/sbin; cd "$VIGIA_TEST_SEALED"
ip link set lo up; ip addr add ${PUBLIC_ADDRESS}/32 dev lo
echo '127.0.0.1 localhost' >hosts; echo 'nameserver 127.0.0.1' >resolv.conf
mount --bind hosts /etc/hosts; mount --bind resolv.conf /etc/resolv.conf
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=${SITE_HOST} \
  -addext subjectAltName=DNS:${SITE_HOST} -keyout key.pem -out cert.pem 2>/dev/null
cd "$OLDPWD"; NODE_EXTRA_CA_CERTS="$VIGIA_TEST_SEALED/cert.pem" "$@"`;
