import { unescapedLayers } from "./escapes.ts";
import type { AttackKind } from "./messages.ts";

const COMMANDS = "id|whoami|uname|cat|ls|pwd|echo|sleep|ping|curl|wget|nc|bash|sh|cmd|powershell|nslookup|rm|dir";

/** Syntax, never topic words: a page about SQL injection opens, and a URL that performs one does not. */
const SIGNS: Record<AttackKind, RegExp[]> = {
  sql_injection: [
    /['"`)]\s*(?:or|and|\|\||&&)\s*\(?['"]?\w*['"]?\s*(?:=|<>|>|<|like\s)/,
    /['"]\s*(?:or|and)\s+(?:true|false|\d+)\s*(?:--|#|$)/,
    /\s(?:or|and)\s+\(?\d+\s*[=<>]\s*\d/,
    /\bunion[\s(]+(?:(?:all|distinct)[\s(]+)?select[\s(*@'"\d]/,
    /;\s*(?:(?:drop|truncate|alter)\s+(?:table|database)|delete\s+from|insert\s+into|update\s+\w+\s+set|exec\s|select\s)/,
    /\b(?:sleep|pg_sleep)\s*\(\s*\d+\s*\)|\bbenchmark\s*\(\s*\d+\s*,|\bwaitfor\s+delay\s+'/,
    /\b(?:extractvalue|updatexml|load_file|group_concat)\s*\([^)]|\(\s*select\s[^)]*\sfrom\s/,
    /\w'\)*\s*(?:--[\s-]*|#)(?:$|&)|(?:'|=\d+)\s+order\s+by\s+\d/,
  ],
  nosql_or_ldap_injection: [
    /\[\$(?:ne|eq|gte?|lte?|regex|where|n?in|exists)\]|\{\s*"?\$(?:ne|gte?|regex|where)\b/,
    /\*\)\s*\(/,
  ],
  cross_site_scripting: [
    /<\/?(?:script|iframe|svg|img|object|embed|body|style|link|meta|base|form)[\s/>]/,
    /(?:<\w[^>]*[\s/]|['"]\s*)on[a-z]{3,}\s*=/,
    /[=/"'\s](?:java|vb)script:\s*(?:[\w.]+[(`=]|\/\/)|\bdata:text\/html[;,]/,
    /\b(?:alert|prompt|confirm)(?:\((?:\d+|['"].*|document\..*)\)|`)/,
  ],
  path_traversal: [
    /(?:^|[/\\=])\.{2,};?[/\\]/,
    /[=:]\/+(?:etc\/(?:passwd|shadow|hosts)|proc\/self\/)|=[a-z]:[/\\]+windows[/\\]/,
  ],
  command_injection: [
    // Not after "?p=x.git;", where old sites write ";" for "&" and "id=" may follow.
    new RegExp(String.raw`(?:[;|\n]|&&)\s*(?:/(?:usr/)?bin/)?(?:${COMMANDS})(?:$|[\s;|&<>#])`),
    new RegExp(String.raw`(?:\$\(|\x60)\s*(?:${COMMANDS})[\s)\x60]`),
    /\$\{?ifs\b|\(\)\s*\{\s*:\s*;/,
  ],
  template_injection: [
    /\$\{\s*(?:\$\{|[a-z]*:|[#@(]|\w+\()/,
    /(?:[$#%*@]\{|\{\{)\s*'?\d+'?\s*[*+ ]\s*'?\d/,
    /%\{\s*[#(@]|\{\{[^{}]{0,80}(?:__|\()|<%[=\s]|<\?(?:php|=)|<!--#/,
    /\{\{\s*(?:config|self|request)\s*[.[|}]/,
    /\bclass\.module\.classloader\b|__proto__[[\].]|\bconstructor\]?\[prototype\]/,
  ],
  xml_entity_injection: [/<!(?:entity|doctype)\s/],
  file_inclusion: [/=(?:file|php|phar|gopher|dict|expect|zip):\/\//],
  header_or_null_byte_injection: [/[\r\n]\s*(?:set-cookie|location|host|content-\w+|x-[\w-]+)\s*:|\0/],
};

/** The kind of attack whose syntax is in the path or query, plain or under any layer of escapes. */
export function findAttackString(url: URL): AttackKind | undefined {
  const readings = unescapedLayers(url.pathname + url.search).map((layer) =>
    layer.toLowerCase().replace(/\+|\/\*.{0,40}?\*\//g, " "),
  );
  const isPresent = (sign: RegExp): boolean => readings.some((reading) => sign.test(reading));
  return (Object.keys(SIGNS) as AttackKind[]).find((kind) => SIGNS[kind].some(isPresent));
}
