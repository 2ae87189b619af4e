import type { ComponentProps, MouseEvent, ReactNode } from "react";
import { navigate } from "wouter/use-browser-location";
import { queryString } from "../api/http.ts";

/** Opens a call's evidence beside the conversation. Not the router's link: a long conversation has thousands. */
export function EvidenceLink({ id, ...rest }: ComponentProps<"a"> & { id: string }): ReactNode {
  const href = queryString({ evidence: id });
  function open(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigate(href, { replace: true });
  }
  return <a href={href} onClick={open} {...rest} />;
}
