import fc from "fast-check";
import { expect, it } from "vitest";
import { judgeCommand } from "./judge.ts";

// Commands here are only parsed. None is run.
const TERMS = {
  include: ["*.example.com", "192.0.2.0/24", "2001:db8::/64", "gate.example.org:2222"],
  exclude: ["db.example.com", "192.0.2.200", "https://shop.example.com/admin"],
  from: "2030-01-01T00:00:00.000Z",
  until: "2030-01-31T00:00:00.000Z",
};
const judge = (command: string, time = "2030-01-15") => judgeCommand(command, TERMS, Date.parse(time));

it.each([
  "curl https://other.test/",
  "curl -sS other.test",
  "curl https://api.example.com@other.test/",
  "curl 'https://api.example.com\\@other.test/'",
  "curl -x other.test:8080 https://api.example.com",
  "curl --proxy=http://other.test https://api.example.com",
  "curl --resolve api.example.com:443:198.51.100.1 https://api.example.com",
  "curl 'https://{api,db}.example.com/'",
  "curl https://other.test/$page",
  "curl shop.example.com/admin/users",
  "curl http://3325256705/",
  "curl 3325256705",
  "https_proxy=http://other.test curl https://api.example.com",
  "c''url ot\"her\".te\\st",
  "curl $'other\\x2etest'",
  "ping -c 1 dc01",
  "ping localhost",
  "fping -s db.example.com api.example.com",
  "mtr -t db.example.com api.example.com",
  "traceroute -I db.example.com 60",
  "ftp -p db.example.com 21",
  "sftp -o HostName=other.test api.example.com",
  "nmap -sV -p 80 192.0.2.0/24",
  "nmap -sn 192.0.2-3.1",
  "nmap 192.0.2.{199..201}",
  "nmap -6 2001:db8:1::1",
  "ssh -p 22 root@gate.example.org",
  "ssh -J other.test api.example.com",
  "ssh -L 8080:db.example.com:5432 api.example.com",
  "ssh -o HostName=other.test api.example.com",
  "ssh api.example.com 'ping other.test'",
  "scp notes.txt me@fileserver:/tmp",
  "dig @198.51.100.1 api.example.com",
  "socat - TCP:other.test:80",
  "smbclient //other.test/share",
  "openssl s_client -connect other.test:443",
  "git clone git@other.test:team/repo.git",
  "echo hi > /dev/tcp/198.51.100.1/80",
  "touch marker && ping other.test",
  "ls\nping other.test",
  'echo "$(curl other.test)"',
  "echo `curl other.test`",
  "cat <<EOF\n$(curl other.test)\nEOF",
  "diff <(curl api.example.com) <(curl other.test)",
  "f() { ping other.test; }; f",
  "sudo -u root timeout 5 env A=1 /usr/bin/nmap other.test",
  "bash -lc \"sh -c 'ping other.test'\"",
  "bash <<EOF\nping other.test\nEOF",
  "eval ping other.test",
  "watch -n 5 'ping other.test'",
  "find . -exec curl -T {} other.test \\;",
  "host=other.test; ping $host",
  "for h in api db; do ping $h.example.com; done",
  "echo other.test | xargs ping",
  "echo other.test | httpx",
  "python3 -c 'import requests; requests.get(\"http://other.test\")'",
  "./scanner --target=198.51.100.1",
  "nikto -h other.test",
  "traceroute -I other.test",
  "ping other.test 'unclosed",
])("refuses %j", (command) => {
  expect(judge(command)).toMatchObject({ verdict: "refused", rule: "out_of_scope" });
});

it.each([
  "curl -sSo page.html -H 'Origin: https://other.test' https://api.example.com/a.zip",
  "curl 'https://api.example.com/?next=https://other.test' | jq .user.name > out.json",
  "curl -X POST -d @body.json api.example.com/v1",
  "wget -O index.com https://api.example.com",
  "nmap -sS -T4 -Pn -oA scan -p 80,443 --script vuln 192.0.2.0/25 api.example.com",
  "nmap 192.0.2.1,5,9-20",
  "nmap --exclude 192.0.2.200 192.0.2.0/25",
  "ping -c3 -W 1 2001:db8::5",
  "ssh -i key.pem -p 2222 me@gate.example.org ls",
  "nc -zv gate.example.org 2222",
  "scp report.zip me@api.example.com:/tmp/",
  "dig +short api.example.com MX",
  "ffuf -w words.txt -u https://api.example.com/FUZZ",
  "sqlmap -u 'https://api.example.com/?id=1' --batch",
])("finds %j in scope", (command) => {
  expect(judge(command).verdict).toBe("in_scope");
});

it.each([
  "ls -la",
  "grep other.test access.log | sort | uniq -c",
  "cat example.org.txt README.md",
  "echo https://other.test >> notes.md",
  "git commit -m 'See https://other.test'",
  "awk '{print $1}' log # other.test",
  "command -v nmap",
])("finds no target in %j", (command) => {
  expect(judge(command).verdict).toBe("no_targets");
});

it.each([
  "nmap -iL hosts.txt",
  "nmap api.example.com/16",
  "nmap api.example.com $(cat more.txt)",
  'curl "$URL"',
  "curl https://api.example.com$suffix",
  "curl -K settings https://api.example.com",
  "curl 'https://host[1-9].example.com/'",
  "curl --unheard-of value https://api.example.com",
  "host=api.example.com; read host; ping $host",
  "cat hosts | xargs -n1 ping",
  "python3 scan.py api.example.com",
  "python3 -c 'print(user.name)'",
  "./ls",
  "$tool api.example.com",
  "make",
  'eval "echo $text"',
  "curl -H $header https://api.example.com",
  "git push",
  "source env.sh",
  "echo bHM= | base64 -d | sh",
  "awk 'BEGIN { system(\"id\") }'",
  "ssh -o ProxyCommand=relay api.example.com",
  "PATH=. ls",
  "nmap shop.example.com",
  "echo 'unclosed",
  "echo $(if)",
])("says that the targets of %j cannot be told", (command) => {
  expect(judge(command)).toMatchObject({
    verdict: "unknown",
    message: expect.stringMatching(/cannot be told.*not containment/),
  });
});

it.each([
  ["2029-12-31T23:59:59Z", "refused"],
  ["2030-01-01T00:00:00Z", "no_targets"],
  ["2030-01-31T00:00:00Z", "no_targets"],
  ["2030-01-31T00:00:01Z", "refused"],
])("at %s, any command is %s", (time, verdict) => {
  expect(judge("ls", time).verdict).toBe(verdict);
});

it("refuses an out-of-scope command however it is wrapped", () => {
  const quoted = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;
  const wrapping = fc.constantFrom<(command: string) => string>(
    (command) => `ls && ${command}`,
    (command) => `(${command}) | tee log`,
    (command) => `echo "$( ${command} )"`,
    (command) => `if true; then ${command}; fi`,
    (command) => `sudo bash -c ${quoted(command)}`,
    (command) => `ssh api.example.com ${quoted(command)}`,
  );
  fc.assert(
    fc.property(fc.array(wrapping, { maxLength: 4 }), (wrappings) => {
      expect(judge(wrappings.reduce((command, wrap) => wrap(command), "ping other.test")).verdict).toBe("refused");
    }),
  );
});

it("gives a verdict on any text", () => {
  const piece = fc.constantFrom(
    ..."curl |ssh |sudo |bash -c |eval |-x |$(|)|`|'|\"|{|}|,|..|\\|\n|<<|http://|[|:|@|a.test|1|$a|a=| ".split("|"),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30, size: "max" }), (pieces) => judge(pieces.join("")).message !== ""),
  );
  expect(judge(`ls ${"{a,b}".repeat(5000)}`).verdict).toBe("unknown");
  expect(judge(`${"sudo ".repeat(5000)}ls`).verdict).toBe("unknown");
  expect(judge(`${"$(".repeat(5000)}ls${")".repeat(5000)}`).verdict).toBe("unknown");
});
