import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { problemOf } from "../api/http.ts";
import { Button } from "./buttons.tsx";
import { ProblemNotice } from "./notice.tsx";
import { common } from "./text.ts";

interface ModalProps {
  label: string;
  look: "box" | "drawer" | "sheet";
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. The browser's own dialog keeps the focus inside, and gives it back. */
export function Modal({ label, look, onClose, children }: ModalProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      className={`modal ${look}`}
      aria-label={label}
      onCancel={({ target }) => target === dialog.current && onClose()}
      onPointerDown={({ target }) => target === dialog.current && onClose()}
    >
      {children}
    </dialog>
  );
}

interface AskProps {
  title: string;
  confirm: string;
  look: "primary" | "danger";
  /** The dialog closes once this succeeds, and shows its failure. */
  onConfirm(fields: FormData): Promise<void>;
  onClose(): void;
  children: ReactNode;
}

export function Ask({ title, confirm, look, onConfirm, onClose, children }: AskProps): ReactNode {
  const request = useMutation({ mutationFn: onConfirm, onSuccess: onClose });
  return (
    <Modal label={title} look="box" onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          request.mutate(new FormData(event.currentTarget));
        }}
      >
        <h2>{title}</h2>
        {children}
        {request.error && <ProblemNotice problem={problemOf(request.error)} />}
        <div className="row end">
          <Button onClick={onClose}>{common.cancel}</Button>
          <Button type="submit" look={look} disabled={request.isPending}>
            {confirm}
          </Button>
        </div>
      </form>
    </Modal>
  );
}
