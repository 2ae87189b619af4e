/** What is known about programs, for telling the targets of a command line. One that is not listed is "unknown". */

function setOf(words = ""): ReadonlySet<string> {
  return new Set(words.split(/\s+/).filter(Boolean));
}

/** Their arguments are files and text: `grep example.com access.log` is aimed at nothing. */
export const LOCAL_PROGRAMS = setOf(`
  : [ awk base64 basename cat cd chmod chown cmp column comm cp cut date declare df diff dirname du echo exit export false
  file find fold grep gunzip gzip head hexdump id jq kill less ln local ls md5sum mkdir mktemp mv nl nm objdump od paste
  printf ps pwd read readelf readlink readonly realpath return rev rg rm rmdir sed seq set sha1sum sha256sum sha512sum
  shasum sleep sort stat strings tac tail tar tee test touch tr tree true type uname uniq unset unzip wait wc which whoami
  xxd yes zcat zip`);

export const LOCAL_GIT_COMMANDS = setOf(`
  add blame branch checkout commit config diff grep init log ls-files merge mv reset restore rev-parse rm show stash
  status switch tag`);

export const SHELLS = setOf("sh bash dash zsh ksh su");

/** Programs that run the rest of their line, with those of their own options that take a value. */
export const WRAPPERS = new Map(
  Object.entries({
    sudo: "-u -g -h -p -C -D -R -T -U --user --group",
    doas: "-u -C",
    env: "-u -C --unset --chdir",
    timeout: "-k -s --signal --kill-after",
    nice: "-n",
    ionice: "-c -n",
    stdbuf: "-i -o -e",
    watch: "-n --interval",
    xargs: "-a -d -E -I -L -n -P -s",
    parallel: "-a -j",
    sshpass: "-p -f -d -P",
    proxychains: "-f",
    proxychains4: "-f",
    torsocks: "-u -p -a -P",
    time: "-f -o",
    exec: "-a",
    busybox: "",
    builtin: "",
    command: "",
    nohup: "",
    setsid: "",
  }).map(([name, valued]) => [name, setOf(valued)]),
);

export interface NetworkProgram {
  /** Which of the arguments that are not options are hosts, even a bare name such as dc01. */
  operands: "all" | "first" | "first, then a command" | "with a colon" | "by their look";
  /** Options whose value is no target: output files, headers, word lists. */
  other: ReadonlySet<string>;
  /** Options whose value is, or holds, a target. */
  target: ReadonlySet<string>;
  /** Options that take targets from a file, or make them up. */
  hidden: ReadonlySet<string>;
  port: ReadonlySet<string>;
}

type Options = Partial<Record<"other" | "target" | "hidden" | "port", string>>;

function programs(
  names: string,
  operands: NetworkProgram["operands"],
  options: Options = {},
): [string, NetworkProgram][] {
  const { other, target, hidden, port } = options;
  const program = { operands, other: setOf(other), target: setOf(target), hidden: setOf(hidden), port: setOf(port) };
  return [...setOf(names)].map((name) => [name, program]);
}

export const NETWORK_PROGRAMS = new Map([
  ...programs("curl", "all", {
    other: `-A -b -c -C -d -D -e -E -F -H -m -o -r -T -u -U -w -X -y -Y -z --cacert --cert --connect-timeout --cookie
      --cookie-jar --data --data-binary --data-raw --data-urlencode --dump-header --form --header --json --key --limit-rate
      --max-redirs --max-time --noproxy --output --referer --request --retry --upload-file --user --user-agent --write-out`,
    target: "-x --proxy --preproxy --socks4 --socks5 --socks5-hostname --url --resolve --connect-to --doh-url",
    hidden: "-K --config --unix-socket",
  }),
  ...programs("wget", "all", {
    other: `-a -A -l -o -O -P -R -t -T -U -w --body-data --header --method --output-document --password --post-data
      --post-file --referer --timeout --tries --user --user-agent`,
    target: "-e",
    hidden: "-i --input-file -H --span-hosts --config",
  }),
  ...programs("nmap masscan nping", "all", {
    other: `-e -g -S -T -oA -oG -oJ -oL -oN -oS -oX --data-length --exclude --excludefile --host-timeout --max-rate --max-retries
      --min-rate --rate --scan-delay --script --script-args --source-port --stats-every --top-ports --version-intensity`,
    target: "-b -sI --dns-servers --proxies",
    hidden: "-iL -iR --resume --conf",
    port: "-p --ports",
  }),
  // Apart, because one's switch is another's option: a target after `fping -s` must not pass for a packet size.
  ...programs("ping ping6", "all", { other: "-c -i -I -m -p -s -t -w -W" }),
  ...programs("fping", "all", { other: "-b -c -C -i -I -p -r -S -t", hidden: "-f --file" }),
  ...programs("arping", "all", { other: "-c -i -I -s -w -W" }),
  ...programs("traceroute traceroute6 tracepath", "all", { other: "-f -i -m -p -q -s -t -w", target: "-g" }),
  ...programs("mtr", "all", { other: "-a -c -f -i -I -m -P -s", hidden: "-F --filename" }),
  ...programs("ssh", "first, then a command", {
    other: "-b -c -D -e -E -i -l -m -S",
    target: "-J -L -R -W -o",
    hidden: "-F",
    port: "-p",
  }),
  ...programs("scp rsync", "with a colon", { other: "-c -i --exclude --include", target: "-J -o -e", hidden: "-F" }),
  ...programs("nc ncat netcat", "first", { other: "-i -l -p -P -q -s -w -X", target: "-x --proxy" }),
  ...programs("telnet", "first", { other: "-b -e -l -n -X" }),
  ...programs("ftp", "first", { other: "-o -P -q -s" }),
  ...programs("sftp", "first", { other: "-b -c -i -l -P -s -X", target: "-J -o", hidden: "-F" }),
  ...programs("dig host nslookup whois", "by their look", { other: "-t -c -p", target: "-x -q -h", hidden: "-f" }),
  ...programs("nikto", "by their look", {
    other: "-o -output -Format",
    target: "-h -host -url -useproxy",
    port: "-p -port",
  }),
  ...programs("sqlmap", "by their look", {
    other: "-p -D -T -C -H --cookie --data --headers --referer --user-agent --output-dir",
    target: "-u --url --proxy",
    hidden: "-r -m -l -g -c",
  }),
  ...programs("ffuf gobuster feroxbuster wfuzz dirsearch dirb wpscan whatweb", "by their look", {
    other: "-b -e -H -o -w -x -X --output --wordlist",
    target: "-u --url --proxy",
    hidden: "-request -config --stdin -l --input-file",
  }),
  ...programs("nuclei httpx naabu katana subfinder dnsx amass", "by their look", {
    other: "-H -o -t -w -output -tags",
    target: "-u -d -target -host -proxy",
    hidden: "-l -list -dL -df -config -uncover",
  }),
  ...programs("hydra medusa", "by their look", {
    other: "-l -L -p -P -u -U -C -o -t",
    target: "-h",
    hidden: "-M -H",
    port: "-s",
  }),
  ...programs("nxc netexec crackmapexec smbclient smbmap rpcclient evil-winrm enum4linux", "by their look", {
    other: "-u -U -p -d -W -c -x -X",
    target: "-i -I -L",
    hidden: "--host-file",
  }),
  ...programs("psql mysql mariadb redis-cli ldapsearch", "by their look", {
    other: "-u -U -d -D -b -c -e -w -a",
    target: "-h -H --host",
  }),
  ...programs("socat sslscan sslyze testssl testssl.sh http https snmpwalk showmount rustscan", "by their look", {
    hidden: "--file --targets --targets_in",
  }),
]);
