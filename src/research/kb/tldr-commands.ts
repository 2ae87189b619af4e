/** The security and network tools among the thousands of commands that tldr has pages for. */
export const TLDR_COMMANDS: readonly string[] = `
  aa-status adb age aide aircrack-ng airmon-ng airodump-ng amass apkleaks apktool arjun arp arp-scan arping
  auditctl aureport ausearch aws-accessanalyzer aws-iam aws-sts binwalk bloodhound-python burpsuite certbot
  certutil cewl chattr checkov checksec chisel chkrootkit clamdscan clamscan codesign conntrack cosign crunch
  cryptsetup curl dalfox dcfldd dd ddrescue dig dirb dirsearch dnsmap dnsrecon dnsx drill dumpcap enum4linux
  exiftool fail2ban-client feroxbuster ffuf file firewall-cmd fls foremost fping freshclam frida frida-ps
  frida-trace gau gdb get-filehash getcap getenforce getfacl gitleaks gobuster gosec gpg grype hadolint hashcat
  hashid hexdump host hping hping3 http httprobe httpx hydra ip ip6tables iptables jadx john journalctl katana
  keytool kismet kubectl-auth last lastb lastlog ldapdomaindump ldapsearch ldd lsattr lsof ltrace lynis masscan
  md5sum medusa minisign mitmdump mitmproxy mitmweb mkcert mmls msfconsole mtr naabu nbtscan nc ncat netcat
  netdiscover netsh netstat nft ngrep nikto nm nmap nping npm-audit nslookup nuclei nxc nxc-ftp nxc-ldap nxc-mssql
  nxc-nfs nxc-rdp nxc-smb nxc-ssh nxc-vnc nxc-winrm nxc-wmi objdump olevba openssl openssl-dgst openssl-genpkey
  openssl-genrsa openssl-passwd openssl-prime openssl-rand openssl-req openssl-s_client openssl-speed openssl-ts
  openssl-x509 openvpn osv-scanner pdf-parser photorec ping prowler r2 rabin2 radare2 readelf rkhunter rpcclient
  rustscan searchsploit sestatus setcap sha256sum showmount smbclient smbmap snmpwalk snort snyk socat sops spctl
  sqlmap ss ssh ssh-keygen ssh-keyscan sshuttle sslscan steghide strace strings subfinder sublist3r syft tasklist
  tcpdump tcpflow tcpreplay tcptraceroute termshark testdisk testssl theharvester tor torsocks traceroute trivy
  trufflehog tshark ufw upx wafw00f wfuzz wg wget whatweb whois wpscan xxd yara zeek zmap zsteg
`
  .trim()
  .split(/\s+/);
