import { Download, Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import { cache } from "../api/cache.ts";
import { IconButton } from "../kit/buttons.tsx";
import { useTitle } from "../kit/layout.tsx";
import { Ask } from "../kit/modal.tsx";
import { common } from "../kit/text.ts";
import { conversationPath, deleteConversation, renameConversation } from "./conversations.ts";
import { text } from "./text.ts";

const MAX_TITLE_CHARS = 120;

export function ConversationHead({ id, title }: { id: string; title: string }): ReactNode {
  useTitle(title);
  const [, navigate] = useLocation();
  const [asking, setAsking] = useState<"rename" | "delete">();
  const close = (): void => setAsking(undefined);
  async function remove(): Promise<void> {
    await deleteConversation(id);
    navigate("/", { replace: true });
    cache.removeQueries({ queryKey: [conversationPath(id)] });
  }
  return (
    <div className="thread-head">
      <h1 className="clip grow">{title}</h1>
      <IconButton icon={Pencil} label={text.rename} onClick={() => setAsking("rename")} />
      <a
        className="icon-button"
        href={`${conversationPath(id)}/export`}
        download
        aria-label={text.export}
        title={text.export}
      >
        <Download />
      </a>
      <IconButton icon={Trash2} label={common.delete} onClick={() => setAsking("delete")} />
      {asking === "rename" && (
        <Ask
          title={text.rename}
          confirm={common.save}
          look="primary"
          onConfirm={(fields) => renameConversation(id, String(fields.get("title")))}
          onClose={close}
        >
          <input
            name="title"
            aria-label={text.title}
            defaultValue={title}
            maxLength={MAX_TITLE_CHARS}
            required
            onFocus={({ target }) => target.select()}
          />
        </Ask>
      )}
      {asking === "delete" && (
        <Ask title={text.deleteTitle} confirm={common.delete} look="danger" onConfirm={remove} onClose={close}>
          <p className="muted">{text.deleteBody}</p>
        </Ask>
      )}
    </div>
  );
}
