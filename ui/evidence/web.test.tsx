import { renderToStaticMarkup } from "react-dom/server";
import { expect, it } from "vitest";
import { PageText } from "./web.tsx";

it("shows a page's title and markup as text, and links nothing but the page itself", () => {
  const markup = '<img src="https://elsewhere.example/a.png">';
  const text = `${markup}\n\n[next](https://elsewhere.example/next)`;
  const html = renderToStaticMarkup(
    <PageText result={{ url: "https://acme.example/", title: markup, text, sources: [] }} />,
  );
  expect(html).toContain("<h3>&lt;img src=");
  expect(html).not.toContain("<img");
  expect(html.match(/href="[^"]*"/g)).toEqual(['href="https://acme.example/"']);
});
