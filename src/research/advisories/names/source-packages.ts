/**
 * The source packages of binaries that most systems have. Each line is "SOURCES: BINARIES", with a second source where
 * some release has another. A binary is here only if it carries its source's version; one that does not follows a "!".
 */
const DEBIAN = `
acl: libacl1
apache-log4j1.2: liblog4j1.2-java
apache-log4j2: liblog4j2-java
apache2: apache2-bin apache2-data apache2-utils
apt: apt-transport-https apt-utils libapt-pkg6.0 libapt-pkg6.0t64 libapt-pkg7.0
attr: libattr1
audit: auditd libaudit-common libaudit1
bind9: bind9-dnsutils bind9-host bind9-libs bind9-utils bind9utils dnsutils
busybox: busybox-static udhcpc udhcpd
bzip2: libbz2-1.0
curl: libcurl3-gnutls libcurl3-nss libcurl3t64-gnutls libcurl4 libcurl4-gnutls-dev libcurl4-openssl-dev libcurl4t64
cyrus-sasl2: libsasl2-2 libsasl2-modules libsasl2-modules-db
e2fsprogs: libcom-err2 libext2fs2 libext2fs2t64 libss2 logsave
expat: libexpat1 libexpat1-dev
file: libmagic-mgc libmagic1 libmagic1t64
freetype: libfreetype6
git: git-man
glib2.0: libglib2.0-0 libglib2.0-0t64 libglib2.0-bin
glibc eglibc: libc-bin libc-dev-bin libc-l10n libc6 libc6-dev locales locales-all nscd
gnupg2: dirmngr gnupg gpg gpg-agent gpgconf gpgsm gpgv
gnutls28: libgnutls30 libgnutls30t64
krb5: libgssapi-krb5-2 libk5crypto3 libkrb5-3 libkrb5support0
libssh2: libssh2-1 libssh2-1t64
libxcrypt: libcrypt1
libzstd: libzstd1 zstd
linux: linux-libc-dev linux-perf
lvm2: !dmsetup
lz4: liblz4-1
make-dfsg: make
musl: musl-dev musl-tools
ncurses: libncurses6 libncursesw6 libtinfo6 ncurses-base ncurses-bin
nettle: libhogweed6 libhogweed6t64 libnettle8 libnettle8t64
nghttp2: libnghttp2-14
nginx: nginx-common nginx-core nginx-extras nginx-full nginx-light
openldap: ldap-utils libldap-2.4-2 libldap-2.5-0 libldap-common libldap2 slapd
openssh: openssh-client openssh-server openssh-sftp-server ssh
openssl: libssl-dev libssl1.1 libssl3 libssl3t64
pam: libpam-modules libpam-modules-bin libpam-runtime libpam0g
pcre2: libpcre2-8-0
perl: perl-base
policykit-1: pkexec polkitd
samba: libsmbclient smbclient winbind
shadow: !login passwd uidmap
sqlite3: libsqlite3-0
sudo: sudo-ldap
systemd: libpam-systemd libsystemd0 libudev1 systemd-sysv udev
util-linux: bsdextrautils !bsdutils fdisk libblkid1 libmount1 libsmartcols1 libuuid1 mount
vim: vim-common vim-runtime vim-tiny xxd
xz-utils: liblzma-dev liblzma5 xzdec
zlib: zlib1g zlib1g-dev`;

const ALPINE = `
bind: bind-libs bind-tools
busybox: busybox-binsh busybox-extras busybox-suid ssl_client
curl: curl-dev libcurl
expat: libexpat
gcc: g++ libgcc libgomp libstdc++
musl: musl-dev musl-utils
ncurses: libncursesw ncurses-libs ncurses-terminfo-base
openssh: openssh-client openssh-client-common openssh-client-default openssh-keygen openssh-server openssh-sftp-server
openssl openssl1.1-compat: libcrypto1.1 libssl1.1
openssl openssl3: libcrypto3 libssl3
pax-utils: scanelf
sqlite: sqlite-libs
util-linux: libblkid libmount libuuid
vim: xxd
xz: xz-dev xz-libs
zlib: zlib-dev`;

const TABLES = new Map(Object.entries({ Debian: DEBIAN, Ubuntu: DEBIAN, Alpine: ALPINE }));

export interface KnownSource {
  sources: [string, ...string[]];
  hasOwnVersion: boolean;
}

const parsed = new Map<string, Map<string, KnownSource>>();

export function knownSourceOf(distribution: string, binary: string): KnownSource | undefined {
  const table = parsed.get(distribution) ?? parse(TABLES.get(distribution) ?? "");
  parsed.set(distribution, table);
  return table.get(binary);
}

function parse(table: string): Map<string, KnownSource> {
  const rows = Array.from(table.matchAll(/^(.+): (.+)$/gm), ([, left = "", binaries = ""]) => {
    const sources = left.split(" ") as KnownSource["sources"];
    return binaries
      .split(" ")
      .map((binary) => [binary.replace("!", ""), { sources, hasOwnVersion: binary.startsWith("!") }] as const);
  });
  return new Map(rows.flat());
}
