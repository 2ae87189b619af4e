import { folded } from "../../../core/text.ts";
import { editionOf } from "../product/editions.ts";

export interface Word {
  text: string;
  start: number;
  end: number;
}

export function wordsIn(text: string): Word[] {
  return Array.from(text.matchAll(/[\p{L}\p{N}]+(?:[.'&][\p{L}\p{N}]+)*[+#]*/gu), ({ 0: word, index }) => ({
    text: word,
    start: index,
    end: index + word.length,
  }));
}

export const textOf = (words: readonly Word[]): string => words.map(({ text }) => text).join(" ");

const setOf = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** What a question is made of, apart from its subject. In English and Spanish, without accents. */
const ASKING = setOf(`
  a about affect affected affecting affects against all am an and any anything applies apply are as at be bug bugs by can
  could current currently cve cves did do does exist exploit exploitable exploits exposed find fix fixed flaw flaws for
  from get give got has have hello hi hit how i if im impact impacted impacts in info installed
  is issue issues it its known list look lookup me my need of ok okay on or our patch patched please problems
  risk risks run running runs safe says security should show shows still tell thanks that the
  there these this to up upgrade us use used uses using vuln vulnerabilities vulnerability vulnerable vulns want
  was we were what whats when whether which with worry would you
  actualizar actualizo afecta afectada afectado afectan al algun alguna algunas busca como con conocidas conocidos
  cual cuales cuantas dame de debo del dime el en es esta estamos este estoy existen fallo fallos favor hay hola
  instalada instalado la las le lista lo los mi mis muestra muestrame necesito nos nuestra nuestro o para parche
  por que riesgo se segura seguridad seguro si sobre son soy tenemos tengo tiene un una usamos usar uso
  vulnerabilidad vulnerabilidades vulnerables y
`);

/** Asks for a filter or an order, which words cannot give. */
const QUALIFYING = setOf(`
  actively critical dangerous exploited high important latest major most new newest recent recently serious severe severity
  top wild worst critica criticas critico criticos explotadas explotados graves nuevas recientes ultimas ultimos
`);

/** What a product does, other than serve the web. */
const SERVICES = "smtp smtpd esmtp ssh sshd ftp ftpd smbd imap imapd pop3d db database proxy cache";
const OTHER_SERVICES = setOf(SERVICES);

const PLATFORMS = setOf("windows linux ios android macos");

/** What stands between a product's name and its version without being part of either. */
const BETWEEN = setOf(`
  version ver v release revision rev build at is running on la en es
  server servidor service daemon web http httpd https ${SERVICES}
  key value store rest api software firmware core cms browser framework library package
  appliance firewall edition stable
  mavericks yosemite sierra mojave catalina monterey ventura sonoma sequoia tahoe
`);

const ADD_ONS = setOf("plugin plugins theme module extension addon complemento");

/** Protocols and formats have versions too, but "TLS 1.0" is a topic and no product. */
const STANDARDS = setOf(`
  tls tlsv ssl sslv dtls http https smb smbv snmp snmpv ntlm oauth openid saml soap xml html json pdf usb bluetooth
  wifi ieee ipv sha md utf rfc iso cvss cvssv cwe capec mqtt protocol port tcp udp
`);

/** A word as the lists here hold it. */
function plain({ text }: Word): string {
  return folded(text).replace(/[^\p{L}\p{N}]/gu, "");
}

export const isAskingWord = (word: Word): boolean => ASKING.has(plain(word));
export const isQualifying = (word: Word): boolean => QUALIFYING.has(plain(word));
export const isOtherService = (word: Word): boolean => OTHER_SERVICES.has(plain(word));
export const isPlatform = (word: Word): boolean => PLATFORMS.has(plain(word));
export const isAddOn = (word: Word): boolean => ADD_ONS.has(plain(word));
export const isStandard = (word: Word): boolean => STANDARDS.has(plain(word));

/** A model's number counts too: "ASA 5505 9.8(2)", "SQL Server 2008 R2 10.50.1600". */
export function standsBetween(word: Word): boolean {
  return BETWEEN.has(plain(word)) || isAddOn(word) || !!editionOf(word.text) || /^r?\d+[a-z]{0,2}$/i.test(word.text);
}

/** Whether the word says anything about the subject. Alone, "httpd" is Apache's. */
export function isTelling(word: Word): boolean {
  return plain(word) === "httpd" || (!isAskingWord(word) && !BETWEEN.has(plain(word)) && !editionOf(word.text));
}

/** The words from the first to the last that are not the question's own. */
export function subjectOf(words: readonly Word[]): Word[] {
  const isSubject = (word: Word): boolean => !isAskingWord(word);
  return words.slice(Math.max(0, words.findIndex(isSubject)), words.findLastIndex(isSubject) + 1);
}
