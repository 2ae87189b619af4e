import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { lazy, type ReactNode, Suspense, useEffect, useRef } from "react";
import type { Evidence, ToolCall } from "../../src/chat/protocol.ts";
import { json, path } from "../api/http.ts";
import { IconButton } from "../kit/buttons.tsx";
import { useMedia } from "../kit/media.ts";
import { Modal } from "../kit/modal.tsx";
import { ProblemNotice } from "../kit/notice.tsx";
import { Loaded, Skeleton } from "../kit/states.tsx";
import { common } from "../kit/text.ts";
import { Boundary } from "../shell/boundary.tsx";
import { text } from "./text.ts";
import { toolLook } from "./tools.ts";

const ToolOutput = lazy(() => import("./output.tsx"));

interface PanelProps {
  conversationId: string;
  call: ToolCall;
  onClose(): void;
}

/** Beside the conversation where there is room, so that answer and evidence can be compared. Otherwise over it. */
export function EvidencePanel(props: PanelProps): ReactNode {
  if (useMedia("(min-width: 1200px)")) return <SidePanel key={props.call.id} {...props} />;
  return (
    <Modal label={text.evidence} look="sheet" onClose={props.onClose}>
      <Contents {...props} />
    </Modal>
  );
}

function SidePanel(props: PanelProps): ReactNode {
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    panel.current?.focus();
    return () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body)
        opener.focus({ preventScroll: true });
    };
  }, []);
  return (
    <section
      ref={panel}
      className="side-panel"
      aria-label={text.evidence}
      tabIndex={-1}
      onKeyDown={({ key }) => key === "Escape" && props.onClose()}
    >
      <Contents {...props} />
    </section>
  );
}

function Contents({ conversationId, call, onClose }: PanelProps): ReactNode {
  const { label, Icon } = toolLook(call.name);
  const address = path`/chat/conversations/${conversationId}/evidence/${call.id}`;
  const evidence = useQuery({
    queryKey: [address],
    queryFn: ({ signal }) => json<Evidence>(address, { signal }),
    enabled: call.ok === true,
    staleTime: Infinity,
  });
  return (
    <div className="evidence">
      <div className="evidence-head">
        <Icon />
        <h2>{label}</h2>
        <span className="call-target clip">{call.target}</span>
        <IconButton icon={X} label={common.close} onClick={onClose} />
      </div>
      <div className="evidence-body" tabIndex={0}>
        {call.error ? (
          <>
            {call.target && <code>{call.target}</code>}
            <ProblemNotice problem={call.error} />
          </>
        ) : (
          <Boundary>
            <Suspense fallback={<Skeleton />}>
              <Loaded query={evidence}>{({ name, output }) => <ToolOutput name={name} output={output} />}</Loaded>
            </Suspense>
          </Boundary>
        )}
      </div>
    </div>
  );
}
