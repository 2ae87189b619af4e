<?xml version="1.0"?>
<report id="1" extension="xml" content_type="text/xml"><name>Weekly</name>
<report id="1"><scan_run_status>Done</scan_run_status>
<ports><port>443/tcp<host>192.0.2.10</host></port></ports>
<results start="1" max="-1">
<result id="a"><name>Apache Log4j RCE</name>
<detection><result id="z"><details><detail><name>product</name><value>cpe:/a:apache:log4j</value></detail></details></result></detection>
<host>192.0.2.10<asset asset_id="x"/><hostname>app.example.com</hostname></host><port>443/tcp</port>
<nvt oid="1.3.6.1.4.1.25623.1.0.1"><tags>summary=Not CVE-2017-5645</tags>
<refs><ref type="cve" id="CVE-2021-44228"/><ref type="cve" id="CVE-2021-45046"/><ref type="url" id="https://vendor.example/CVE-2017-5645"/></refs></nvt>
<threat>High</threat><severity>10.0</severity></result>
<result id="b"><host>192.0.2.10</host><nvt oid="1.3.6.1.4.1.25623.1.0.2"><cve>NOCVE</cve></nvt><threat>Log</threat><severity>0.0</severity></result>
<result id="c"><host>192.0.2.11</host><nvt oid="CVE-2021-44228"><type>cve</type></nvt><threat>High</threat><severity>10.0</severity></result>
<result id="d"><host>192.0.2.12</host><nvt oid="1.3.6.1.4.1.25623.1.0.3"><cve>CVE-2021-44228</cve></nvt><threat>False Positive</threat><severity>-1</severity></result>
</results>
<result_count>4<full>4</full><filtered>4</filtered></result_count>
</report></report>
