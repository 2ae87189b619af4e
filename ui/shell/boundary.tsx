import { Component, type ReactNode } from "react";
import { Button } from "../kit/buttons.tsx";
import { Notice } from "../kit/notice.tsx";
import { text } from "./text.ts";

/** Keeps a fault in one view, or a script that an upgrade removed, from blanking the whole app. */
export class Boundary extends Component<{ children: ReactNode }, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError(): { hasFailed: boolean } {
    return { hasFailed: true };
  }

  override render(): ReactNode {
    if (!this.state.hasFailed) return this.props.children;
    const reload = <Button onClick={() => location.reload()}>{text.reload}</Button>;
    return (
      <div className="page-content">
        <Notice tone="danger" title={text.broken} action={reload}>
          {text.brokenHow}
        </Notice>
      </div>
    );
  }
}
