import { lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { createElement, Fragment, type ReactNode } from "react";
import { CopyButton } from "../kit/buttons.tsx";
import { Verbatim } from "../kit/layout.tsx";
import { OutsideLink } from "../kit/links.tsx";
import { decodeEntities } from "./entities.ts";
import { EdgeReader, rangeOver, withoutEdges } from "./marks.ts";

export interface MarkedPiece {
  /** The part of a range in one run of text, as emphasis may split it, or the label of a link whose address it is. */
  text: ReactNode;
  endsRange: boolean;
  isInLink: boolean;
}

export interface Rendering {
  mayLink(href: string): boolean;
  /** Wraps a piece of the range with this index. */
  mark?(piece: MarkedPiece & { range: number }): ReactNode;
  /** Whether a single line break is kept, as people expect of a chat. */
  breaks: boolean;
}

interface Walk extends Rendering {
  edges: EdgeReader;
  isInLink: boolean;
}

/** Markdown from outside as React elements. Nothing in it becomes HTML, and nothing makes the browser fetch. */
export function renderMarkdown(source: string, rendering: Rendering): ReactNode {
  try {
    const tokens = lexer(source, { gfm: true, breaks: rendering.breaks });
    return all(tokens, { ...rendering, edges: new EdgeReader(), isInLink: false }, 0);
  } catch {
    // Thousands of nested quotes or lists exhaust the stack. The text is still worth reading.
    return <Verbatim>{withoutEdges(source)}</Verbatim>;
  }
}

const MAX_DEPTH = 32;

function all(tokens: Token[], walk: Walk, depth: number): ReactNode {
  if (depth > MAX_DEPTH) return literal(tokens.map(({ raw }) => raw).join(""), walk);
  return tokens.map((token, index) => <Fragment key={index}>{one(token as MarkedToken, walk, depth + 1)}</Fragment>);
}

function one(token: MarkedToken, walk: Walk, depth: number): ReactNode {
  const inside = (tokens: Token[]): ReactNode => all(tokens, walk, depth);
  const block = (tokens: Token[]): ReactNode => {
    const content = inside(tokens);
    walk.edges.endBlock();
    return content;
  };
  switch (token.type) {
    case "paragraph":
      return <p>{block(token.tokens)}</p>;
    case "heading":
      // The page has the first level. Below the second, a skipped level would mislead a screen reader.
      return createElement(token.depth <= 2 ? "h2" : "h3", null, block(token.tokens));
    case "blockquote":
      return <blockquote>{inside(token.tokens)}</blockquote>;
    case "list":
      return token.ordered ? <ol start={token.start || 0}>{inside(token.items)}</ol> : <ul>{inside(token.items)}</ul>;
    case "list_item":
      return <li>{block(token.tokens)}</li>;
    case "checkbox":
      return token.checked ? "☑ " : "☐ ";
    case "table":
      return table(token, block);
    case "code":
      return codeBlock(token, walk);
    case "hr":
      return <hr />;
    case "br":
      return <br />;
    case "strong":
      return <strong>{inside(token.tokens)}</strong>;
    case "em":
      return <em>{inside(token.tokens)}</em>;
    case "del":
      // One tilde means "about" far more often than it strikes out, and "~1.2" is a range of versions.
      return token.raw.startsWith("~~") ? <del>{inside(token.tokens)}</del> : <>~{inside(token.tokens)}~</>;
    case "codespan":
      return <code>{literal(token.text, walk)}</code>;
    case "link":
      return link(token, walk, depth);
    case "html":
      return html(token, walk);
    case "text":
      return token.tokens ? inside(token.tokens) : literal(token.raw, walk, decodeEntities);
    case "escape":
      return literal(token.text, walk);
    case "space":
      return null;
    case "def":
      return <p className="muted">{literal(token.raw, walk)}</p>;
    case "image":
      return literal(token.raw, walk);
  }
}

function literal(text: string, walk: Walk, decode = (piece: string): string => piece): ReactNode {
  return walk.edges.read(text).map(({ text: piece, range, endsRange }, index) => {
    if (range === undefined || walk.mark === undefined) return decode(piece);
    return (
      <Fragment key={index}>{walk.mark({ range, text: decode(piece), endsRange, isInLink: walk.isInLink })}</Fragment>
    );
  });
}

/** An address that may not be opened is still shown, so that its label cannot pass for something else. */
function link(token: Tokens.Link, walk: Walk, depth: number): ReactNode {
  const href = withoutEdges(token.href);
  const range = token.raw.startsWith("[") ? rangeOver(token.href) : undefined;
  const marked = (text: ReactNode, isInLink: boolean): ReactNode =>
    range === undefined || !walk.mark ? text : walk.mark({ range, text, endsRange: true, isInLink });
  if (!walk.isInLink && walk.mayLink(href)) {
    const label = all(token.tokens, { ...walk, isInLink: true }, depth);
    return <OutsideLink href={href}>{marked(label, true)}</OutsideLink>;
  }
  const showsAddress = !token.raw.startsWith("[") || withoutEdges(token.text) === href;
  const hasScheme = /^[a-z][a-z\d+.-]*:|^\/\//i.test(href);
  if (showsAddress && range !== undefined) return marked(href, walk.isInLink);
  return (
    <>
      {all(token.tokens, walk, depth)}
      {!showsAddress && (hasScheme || range !== undefined) && (
        <span className="dead-link"> {marked(`(${href})`, walk.isInLink)}</span>
      )}
    </>
  );
}

function html(token: Tokens.HTML | Tokens.Tag, walk: Walk): ReactNode {
  // A table's cell has no other way to break a line.
  if (/^<br\s*\/?>$/i.test(token.raw)) return <br />;
  return token.block ? <p className="as-typed">{literal(token.raw.trimEnd(), walk)}</p> : literal(token.raw, walk);
}

function codeBlock({ text, lang }: Tokens.Code, walk: Walk): ReactNode {
  return (
    <div className="code-block">
      <div className="code-head">
        <span>{withoutEdges(lang ?? "")}</span>
        <CopyButton text={withoutEdges(text)} />
      </div>
      <Verbatim>{literal(text, walk)}</Verbatim>
    </div>
  );
}

function table({ header, rows }: Tokens.Table, content: (tokens: Token[]) => ReactNode): ReactNode {
  const cells = (row: Tokens.TableCell[], tag: "th" | "td"): ReactNode =>
    row.map(({ tokens, align }, key) => createElement(tag, { key, "data-align": align }, content(tokens)));
  return (
    <div className="table-scroll" tabIndex={0}>
      <table>
        <thead>
          <tr>{cells(header, "th")}</tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>{cells(row, "td")}</tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
