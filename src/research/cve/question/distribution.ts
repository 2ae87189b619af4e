const DISTRIBUTIONS: readonly (readonly [name: string, mark: RegExp])[] = [
  ["Ubuntu", /ubuntu|\d-generic\b/i],
  [
    "Debian",
    /debian|raspbian|[+~]deb\d|dfsg|\.deb\b|\b(?:etch|lenny|squeeze|wheezy|jessie|stretch|buster|bullseye|bookworm|trixie)\d*\b/i,
  ],
  ["CentOS", /centos/i],
  ["Rocky Linux", /rocky/i],
  ["AlmaLinux", /almalinux/i],
  ["Oracle Linux", /oracle linux/i],
  ["Red Hat", /red ?hat|\brhel|[._]el\d/i],
  ["Amazon Linux", /amzn|amazon linux|\(amazon\)/i],
  ["Fedora", /fedora|\.fc\d/i],
  ["SUSE", /suse\b|\bsles\b/i],
  ["Alpine", /alpine/i],
  ["FreeBSD", /freebsd/i],
];

/** The distribution whose build the text shows. */
export function distributionIn(text: string): string | undefined {
  return DISTRIBUTIONS.find(([, mark]) => mark.test(text))?.[0];
}
