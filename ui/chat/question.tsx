import { useMutation } from "@tanstack/react-query";
import { Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Turn } from "../../src/chat/protocol.ts";
import { problemOf } from "../api/http.ts";
import { AttachmentChip } from "../files/upload-chip.tsx";
import { Button, IconButton } from "../kit/buttons.tsx";
import { ProblemNotice } from "../kit/notice.tsx";
import { common } from "../kit/text.ts";
import { MessageBox } from "./message-box.tsx";
import { text } from "./text.ts";

interface QuestionProps {
  message: Turn["message"];
  onEdit?(edited: string): Promise<void>;
}

export function Question({ message, onEdit }: QuestionProps): ReactNode {
  const [isEditing, setEditing] = useState(false);
  return (
    <div className="question">
      {message.files.length > 0 && (
        <ul className="uploads" aria-label={text.attachments}>
          {message.files.map((file) => (
            <AttachmentChip key={file.id} {...file} />
          ))}
        </ul>
      )}
      {isEditing && onEdit ? (
        <Editor original={message.text} onEdit={onEdit} onClose={() => setEditing(false)} />
      ) : (
        <div className="question-line">
          {onEdit && <IconButton icon={Pencil} label={text.edit} onClick={() => setEditing(true)} />}
          <p className="bubble as-typed">{message.text}</p>
        </div>
      )}
    </div>
  );
}

interface EditorProps {
  original: string;
  onEdit(edited: string): Promise<void>;
  onClose(): void;
}

function Editor({ original, onEdit, onClose }: EditorProps): ReactNode {
  const [edited, setEdited] = useState(original);
  const send = useMutation({ mutationFn: () => onEdit(edited) });
  const maySend = edited.trim() !== "" && !send.isPending;
  return (
    <form
      className="composer"
      onSubmit={(event) => {
        event.preventDefault();
        if (maySend) send.mutate();
      }}
    >
      <MessageBox
        aria-label={text.editMessage}
        value={edited}
        focusKey={original}
        onChange={({ target }) => setEdited(target.value)}
        onEscape={onClose}
      />
      {send.error && <ProblemNotice problem={problemOf(send.error)} />}
      <div className="composer-bar">
        <small className="muted grow">{text.editWarning}</small>
        <Button onClick={onClose}>{common.cancel}</Button>
        <Button type="submit" look="primary" disabled={!maySend}>
          {text.send}
        </Button>
      </div>
    </form>
  );
}
