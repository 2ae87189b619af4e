<?xml version="1.0" encoding="UTF-8" ?>
<SCAN value="scan/1">
<IP value="192.0.2.10" name="app.example.com">
<INFOS><CAT value="Information gathering"><INFO number="45001" severity="1"><TITLE>Host Scan Time</TITLE></INFO></CAT></INFOS>
<VULNS><CAT value="CGI" port="443"><VULN number="370001" severity="5"><DIAGNOSIS>Not CVE-2017-5645</DIAGNOSIS>
<CVE_ID_LIST><CVE_ID><ID>CVE-2021-44228</ID></CVE_ID><CVE_ID><ID>CVE-2021-45046</ID></CVE_ID></CVE_ID_LIST></VULN></CAT></VULNS>
</IP>
<IP value="192.0.2.11" name="No registered hostname">
<PRACTICES><CAT value="CGI"><PRACTICE number="370002" severity="5" cveid="CVE-2021-44228"><TITLE>Log4j</TITLE></PRACTICE></CAT></PRACTICES>
</IP>
</SCAN>
