/** Android's binary XML, as in the manifest of an apk. */

import BinaryXmlParser, { type XmlElement } from "@devicefarmer/adbkit-apkreader/lib/apkreader/parser/binaryxml.js";
import { Corrupt, viaLibrary } from "../errors.ts";
import { messages } from "../messages.ts";
import type { Subject } from "../subject.ts";

const CHUNK_HEADER_BYTES = 8;
const MAX_INDENT = 40;

export async function read(bytes: Buffer, file: Subject): Promise<void> {
  checkChunks(bytes);
  await viaLibrary(() => {
    const root = new BinaryXmlParser(bytes).parse();
    if (!root) throw new Corrupt(messages.android_xml_without_root());
    writeElement(root, 0, file);
    if (root.nodeName === "manifest") addManifestFacts(root, file);
  });
}

/** The library would read a chunk of no length for ever. */
function checkChunks(bytes: Buffer): void {
  for (let at = CHUNK_HEADER_BYTES; at < bytes.length; at += bytes.readUInt32LE(at + 4)) {
    const size = bytes.readUInt32LE(at + 4);
    if (size < CHUNK_HEADER_BYTES || at + size > bytes.length) throw new Corrupt(messages.android_xml_chunk_length());
  }
}

function writeElement(element: XmlElement, depth: number, file: Subject): void {
  const { nodeName, attributes = [], childNodes = [] } = element;
  const indent = " ".repeat(Math.min(2 * depth, MAX_INDENT));
  const written = attributes.map((it) => ` ${it.name}=${JSON.stringify(attributeValue(it))}`).join("");
  file.addText(`${indent}<${nodeName}${written}${childNodes.length === 0 ? "/" : ""}>`);
  for (const child of childNodes) writeElement(child, depth + 1, file);
  if (childNodes.length > 0) file.addText(`${indent}</${nodeName}>`);
}

function addManifestFacts(manifest: XmlElement, file: Subject): void {
  const components = children(manifest, "application").flatMap(({ childNodes = [] }) => childNodes);
  const count = (name: string): number => components.filter(({ nodeName }) => nodeName === name).length;
  const requested = children(manifest, "uses-permission").map((element) => attribute(element, "name") ?? "");
  file.addFacts({
    package: attribute(manifest, "package"),
    version: attribute(manifest, "versionName"),
    activities: count("activity"),
    services: count("service"),
    receivers: count("receiver"),
    permissions_declared: children(manifest, "permission").length,
    permissions_requested: requested.map((name) => name.replace("android.permission.", "")).join(", "),
  });
}

function children({ childNodes = [] }: XmlElement, name: string): XmlElement[] {
  return childNodes.filter(({ nodeName }) => nodeName === name);
}

function attribute({ attributes = [] }: XmlElement, wanted: string): string | undefined {
  const found = attributes.find(({ name }) => name === wanted);
  return found && attributeValue(found);
}

function attributeValue({ value, typedValue }: NonNullable<XmlElement["attributes"]>[number]): string {
  return value ?? (typeof typedValue.value === "object" ? JSON.stringify(typedValue.value) : String(typedValue.value));
}
