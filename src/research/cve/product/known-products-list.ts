/**
 * Widely used products that go by several names. The list is model-labelled.
 *
 * Before the bar are the names under which NVD, issuers and KEV file the product, NVD's present one first. A name that
 * ends in "*" stands for all that start so. After the bar is what people and banners call it, with no vendor. A product
 * whose records all share one name, by which it is also known, needs no line.
 */
export const KNOWN_PRODUCTS = `
linux:linux_kernel linux:linux linux:kernel | linux, linux kernel, kernel
apple:iphone_os apple:ios apple:ios_and_ipados | iphone, iphone os
apple:macos apple:mac_os_x apple:os_x apple:mac_os | macos, mac os x, os x
google:android android:android_os | android
canonical:ubuntu_linux ubuntu:ubuntu_linux | ubuntu
debian:debian_linux | debian
redhat:enterprise_linux | rhel
freebsd:freebsd | freebsd
oracle:solaris sun:solaris | solaris

apache:http_server apache:httpd apache:apache apache:apache2 | apache, apache2, httpd, apache web server
apache:tomcat | tomcat
apache:log4j apache:log4j2 apache:log4j_core | log4j, log4j2, log4j-core
apache:struts apache:struts_1 apache:struts_2 | struts, struts2, struts2-core
apache:activemq | activemq
apache:commons_text | commons-text
apache:traffic_server | ats
f5:nginx f5:nginx_open_source nginx:nginx igor_sysoev:nginx | nginx
microsoft:internet_information_services microsoft:internet_information_server microsoft:iis | iis
eclipse:jetty mortbay:jetty jetty:jetty mortbay_jetty:jetty | jetty
oracle:weblogic_server bea:weblogic_server bea_systems:weblogic_server | weblogic
oracle:glassfish_server eclipse:glassfish | glassfish
ibm:websphere_application_server | websphere
redhat:jboss_enterprise_application_platform | jboss, jboss eap
squid-cache:squid squid:squid national_science_foundation:squid_web_proxy | squid
caddyserver:caddy | caddy
varnish_cache_project:varnish_cache varnish-cache:varnish varnish_project:varnish | varnish
envoyproxy:envoy | envoy
palletsprojects:werkzeug pallets:werkzeug | werkzeug
embedthis:goahead goahead:goahead_webserver goahead_software:goahead_webserver | goahead, goahead-webs
rejetto:http_file_server rejetto:hfs | hfs, httpfileserver
webmin:webmin | webmin, miniserv
boa:boa boa:boa_webserver | boa

openbsd:openssh | openssh, openssh-client, openssh for windows, portable openssh
dropbear_ssh_project:dropbear_ssh matt_johnston:dropbear_ssh_server | dropbear
putty:putty simon_tatham:putty | putty
vsftpd_project:vsftpd beasts:vsftpd | vsftpd
proftpd:proftpd proftpd_project:proftpd | proftpd
pureftpd:pure-ftpd | pure-ftpd
washington_university:wu-ftpd | wu-ftpd, wu
filezilla-project:filezilla_server filezilla:filezilla_server | filezilla server, filezilla ftpd
solarwinds:serv-u solarwinds:serv-u_ftp_server solarwinds:serv-u_file_server | serv-u
exim:exim university_of_cambridge:exim exim:exim_internet_mailer | exim, exim4
postfix:postfix wietse_venema:postfix | postfix
sendmail:sendmail eric_allman:sendmail | sendmail
dovecot:dovecot timo_sirainen:dovecot | dovecot
roundcube:webmail roundcube:roundcube | roundcube, roundcubemail
synacor:zimbra_collaboration_suite zimbra:collaboration zimbra:zimbra_collaboration_suite zimbra:zimbra | zimbra, zcs
alt-n:mdaemon mdaemon:email_server | mdaemon
isc:bind isc:bind_9 | bind, bind9, named
isc:dhcp isc:dhcpd | dhcpd
thekelleys:dnsmasq dnsmasq:dnsmasq | dnsmasq
nlnetlabs:unbound unbound:unbound | unbound
ntp:ntp dave_mills:ntpd | ntp, ntpd
samba:samba | samba, smbd
samba:rsync rsync:rsync andrew_tridgell:rsync | rsync
openprinting:cups apple:cups easy_software_products:cups | cups
mit:kerberos_5 mit:krb5 | krb5
digium:asterisk sangoma:asterisk asterisk:asterisk asterisk:open_source | asterisk

oracle:mysql mysql:mysql | mysql, mysqld
mariadb:mariadb mariadb:server | mariadb
postgresql:postgresql | postgresql, postgres, psql, pgsql
microsoft:sql_server | mssql, sql server
oracle:database_server oracle:database | oracle db, oracle tns listener
redis:redis redislabs:redis | redis
mongodb:mongodb | mongodb, mongo, mongod
elastic:elasticsearch elasticsearch:elasticsearch | elasticsearch
elastic:kibana elasticsearch:kibana | kibana
sqlite:sqlite | sqlite, sqlite3
vmware:rabbitmq pivotal_software:rabbitmq broadcom:rabbitmq_server rabbitmq:rabbitmq-server | rabbitmq

php:php php_group:php | php, php-fpm
python:python python:cpython | python, python3, python2, cpython
nodejs:node.js nodejs:node joyent:node.js | node, node.js
golang:go | go, golang
ruby-lang:ruby yukihiro_matsumoto:ruby | ruby
perl:perl larry_wall:perl | perl
oracle:jre oracle:jdk oracle:java_se oracle:openjdk sun:jre sun:jdk | java, jre, jdk, openjdk, java se
erlang:erlang/otp erlang:otp | erlang, erlang/otp
vmware:spring_framework spring:framework pivotal_software:spring_framework springsource:spring_framework | spring, spring framework, spring-core, spring-beans, spring-webmvc
vmware:spring_boot spring:boot pivotal_software:spring_boot | spring boot
rubyonrails:rails rubyonrails:ruby_on_rails rails:rails rails:ruby_on_rails | rails, ruby on rails, ror
djangoproject:django django:django | django
laravel:framework laravel:laravel | laravel
vercel:next.js zeit:next.js | next.js
facebook:react | react
openjsf:express expressjs:express | express, express.js
jquery:jquery | jquery
getbootstrap:bootstrap | bootstrap
openssl:openssl | openssl, libssl
haxx:curl haxx:libcurl curl:curl curl:libcurl daniel_stenberg:curl | curl, libcurl
gnu:glibc gnu:c_library | glibc, gnu libc, libc6
gnu:bash | bash
sudo_project:sudo todd_miller:sudo gratisoft:sudo | sudo
tukaani:xz | xz, xz utils, liblzma
git-scm:git git:git | git
polkit_project:polkit redhat:polkit | polkit, pkexec, policykit
clamav:clamav clam_anti-virus:clamav cisco:clamav | clamav

wordpress:wordpress wordpress:core | wordpress, wp, wordpress core
drupal:drupal drupal:core | drupal, drupal core
joomla:joomla! | joomla
adobe:magento adobe:magento_open_source magento:magento | magento
phpbb:phpbb phpbb_group:phpbb | phpbb
vbulletin:vbulletin jelsoft:vbulletin | vbulletin
mybb:mybb mybulletinboard:mybulletinboard | mybb
mantisbt:mantisbt mantis:mantis | mantis, mantisbt
ghost:ghost tryghost:ghost | ghost
nextcloud:nextcloud_server nextcloud:server | nextcloud
adobe:coldfusion macromedia:coldfusion allaire:coldfusion_server | coldfusion
adobe:experience_manager | aem
atlassian:confluence_server atlassian:confluence_data_center | confluence, confluence data center
atlassian:jira_server atlassian:jira_data_center atlassian:jira_software_data_center | jira, jira data center, jira software
atlassian:bitbucket atlassian:bitbucket_data_center | bitbucket, bitbucket data center
jenkins:jenkins cloudbees:jenkins | jenkins
gitlab:gitlab gitlab:community_and_enterprise_editions | gitlab
splunk:splunk splunk:enterprise | splunk, splunkd
sonatype:nexus_repository_manager sonatype:nexus_repository sonatype:nexus | nexus
kubernetes:kubernetes | kubernetes, k8s
docker:docker docker:engine | docker, docker engine
hashicorp:vault | vault
saltstack:salt | salt, saltstack
progress:moveit_transfer ipswitch:moveit_transfer | moveit
connectwise:screenconnect | screenconnect, connectwise control
fortra:goanywhere_managed_file_transfer fortra:goanywhere_mft | goanywhere

microsoft:exchange_server | exchange
microsoft:sharepoint_server microsoft:sharepoint_enterprise_server | sharepoint
microsoft:internet_explorer microsoft:ie | ie, msie
microsoft:edge_chromium microsoft:edge_chromium_based microsoft:edge | edge
microsoft:windows_server_2003 microsoft:windows_2003_server | windows 2003
microsoft:windows_server_2008 microsoft:windows_server_2008_r2 | windows 2008
microsoft:windows_server_2012 microsoft:windows_server_2012_r2 | windows 2012
google:chrome google:chromium | chrome, chromium
mozilla:firefox | firefox
7-zip:7-zip igor_pavlov:7-zip | 7-zip
adobe:acrobat_reader adobe:acrobat_reader_dc adobe:reader | adobe reader, acrobat reader
adobe:flash_player macromedia:flash_player | flash, flash player
videolan:vlc_media_player videolan:vlc | vlc
oracle:vm_virtualbox oracle:virtualbox sun:virtualbox | virtualbox
vmware:esxi | esxi
vmware:vcenter_server broadcom:vmware_vcenter_server broadcom:vmware_vcenter | vcenter, vcsa

paloaltonetworks:pan-os | pan-os, palo alto, palo alto firewall
fortinet:fortios fortinet:fortigate | fortios, fortigate
fortinet:forticlientems fortinet:forticlient_enterprise_management_server | forticlient ems
citrix:netscaler_application_delivery_controller citrix:application_delivery_controller citrix:netscaler_adc citrix:adc citrix:netscaler netscaler:adc cloud_software_group:netscaler_adc | netscaler, netscaler adc
citrix:netscaler_gateway citrix:gateway netscaler:gateway cloud_software_group:netscaler_gateway | netscaler gateway
f5:big-ip* | big-ip, tmos
f5:big-ip_local_traffic_manager | big-ip ltm, ltm
f5:big-ip_access_policy_manager | big-ip apm
f5:big-ip_application_security_manager | big-ip asm
ivanti:connect_secure ivanti:pulse_connect_secure pulsesecure:pulse_connect_secure juniper:pulse_connect_secure | pulse secure, pulse connect secure, connect secure
ivanti:endpoint_manager_mobile ivanti:epmm mobileiron:core | epmm, mobileiron
cisco:ios_xe | ios xe
cisco:adaptive_security_appliance_software cisco:asa cisco:secure_firewall_adaptive_security_appliance_asa | asa
cisco:firepower_threat_defense cisco:ftd cisco:secure_firewall_threat_defense_ftd | ftd, firepower
cisco:secure_firewall_management_center cisco:firepower_management_center cisco:fmc | fmc
cisco:identity_services_engine cisco:ise | ise
cisco:unified_communications_manager cisco:cucm | cucm, call manager
cisco:anyconnect_secure_mobility_client cisco:anyconnect | anyconnect
juniper:junos juniper:junos_os | junos, junos os
sonicwall:sonicos | sonicos, sonicwall
mikrotik:routeros | routeros, mikrotik
watchguard:fireware watchguard:fireware_os watchguard:firebox | fireware, firebox
netgate:pfsense pfsense:pfsense | pfsense
qnap:qts | qts
synology:diskstation_manager synology:dsm | dsm
`;
