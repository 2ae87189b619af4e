import { expect, it } from "vitest";
import { NAMING_WORDS, namesGivenIn } from "./given-names.ts";

it.each([
  ['A race allows root, aka "Dirty COW."', "Dirty COW"],
  ["A race allows root, aka Dirty COW.", "Dirty COW"],
  ["Files can be read, a.k.a. Ghostcat", "Ghostcat"],
  ["Files can be read, also known as “Ghostcat”.", "Ghostcat"],
  ['Padding is not checked, a "POODLE" issue.', "POODLE"],
  ['Padding is not checked, aka the "POODLE" issue, a different vulnerability than CVE-2014-8730.', "POODLE"],
  ["Memory is read, aka the Heartbleed bug.", "Heartbleed"],
  ['Proxies can be set, aka an "httpoxy" issue.', "httpoxy"],
  ['This issue, referred to as the "MadeYouReset" attack, allows a crash.', "MadeYouReset"],
  ["This vulnerability is also known as Log4Shell.", "Log4Shell"],
  ["A side-channel attack (aka Zenbleed) reads registers.", "Zenbleed"],
  ['Dubbed "ProxyNotShell," this vulnerability is chainable.', "ProxyNotShell"],
  ['This vulnerability has the moniker of "Dirty Pipe."', "Dirty Pipe"],
  ["This vulnerability is part of the ProxyLogon exploit chain.", "ProxyLogon"],
  ['It was chained with CVE-2020-0069 under exploit chain "AbstractEmu."', "AbstractEmu"],
])("%s", (description, name) => {
  expect(namesGivenIn(description)).toEqual([name]);
  expect(JSON.stringify({ description })).toMatch(NAMING_WORDS);
});

it.each([
  'A flaw, aka "Windows Kernel Elevation of Privilege Vulnerability."',
  'A flaw, aka "ASLR Bypass."',
  'A flaw, aka the "Recycle Bin Creation" vulnerability.',
  'A flaw, aka "HTTP Request Smuggling."',
  'A flaw, aka "topology confusion."',
  "A flaw, aka Bug ID CSCus12345.",
  "A flaw, aka ZDI-CAN-2759.",
  "A flaw, aka CID-ab12cd34ef56.",
  "A flaw, aka DB12.",
  "Foo (aka Bar) 1.2 has a flaw.",
  "Foo 1.2, aka Bar, has a flaw.",
  "Foo, formerly known as Bar. It has a flaw.",
  "A flaw, a different vulnerability than Heartbleed.",
  'An incomplete fix for CVE-2014-6271, aka "Shellshock."',
  "It is similar to the attack known as Zenbleed.",
  'A flaw related to the "FREAK" issue.',
  'Foo contains a "Zip Slip" vulnerability.',
  "This vulnerability is known as an Open Door.",
  "The issue known as the RC4 cipher weakness.",
])("no name in: %s", (description) => expect(namesGivenIn(description)).toEqual([]));
