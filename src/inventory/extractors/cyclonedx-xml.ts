import { SaxesParser } from "saxes";
import { Unreadable } from "../../core/data-file.ts";
import { messages as syntaxMessages } from "../../core/data-file-messages.ts";
import { type Component, entryOfComponent } from "./component.ts";
import type { Extractor } from "./extractor.ts";
import { messages } from "./messages.ts";

interface Element {
  name: string;
  line: number;
  /** Its `name` attribute. */
  label: string | undefined;
  text: string;
  children: Element[];
}

export const cyclonedxXml: Extractor = {
  format: "CycloneDX XML",
  fileName: /(^|[._-])(s?bom|cdx|cyclonedx)\.xml$/i,
  content: /^\s*<.*cyclonedx\.org\/schema\/bom/s,

  extract(text) {
    const bom = parseXml(text);
    if (bom?.name !== "bom") throw new Unreadable(messages.cyclonedx_wrong_root(), bom?.line);
    // The component in the metadata is the product itself, but what it holds are dependencies.
    return [...under(bom, "metadata", "component"), bom]
      .flatMap(componentsIn)
      .map((element) => entryOfComponent(toComponent(element), element.line));
  },
};

/** By this path alone: the components under <pedigree> and <tools> are not part of the product. */
function componentsIn(parent: Element): Element[] {
  return under(parent, "components", "component").flatMap((component) => [component, ...componentsIn(component)]);
}

function under({ children }: Element, outer: string, inner: string): Element[] {
  return children.flatMap((child) => (child.name === outer ? child.children.filter(({ name }) => name === inner) : []));
}

function toComponent(element: Element): Component {
  const field = (wanted: string): string | undefined =>
    element.children.find(({ name }) => name === wanted)?.text.trim();
  return {
    name: field("name"),
    version: field("version"),
    purl: field("purl"),
    properties: under(element, "properties", "property").map(({ label = "", text }) => ({ name: label, value: text })),
  };
}

/** The parser neither fetches nor expands the entities of a DOCTYPE: using one is an error. */
function parseXml(xml: string): Element | undefined {
  const parser = new SaxesParser();
  const document: Element = { name: "", line: 1, label: undefined, text: "", children: [] };
  const open = [document];
  const addText = (text: string): void => {
    (open.at(-1) ?? document).text += text;
  };
  parser.on("opentag", ({ name, attributes }) => {
    const element = {
      name: name.replace(/^.*:/, ""),
      line: parser.line,
      label: attributes.name,
      text: "",
      children: [],
    };
    open.at(-1)?.children.push(element);
    open.push(element);
  });
  parser.on("closetag", () => open.pop());
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("error", ({ message }) => {
    throw new Unreadable(
      syntaxMessages.not_valid({ format: "XML", cause: message.replace(/^[\d:]+ |\.$/g, "") }),
      parser.line,
    );
  });
  // Blank lines above the declaration are a fault in XML, but a common and harmless one.
  parser.write(xml.replace(/^(\s*)<\?xml[^>]*>/, "$1")).close();
  return document.children[0];
}
