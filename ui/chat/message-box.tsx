import { type ComponentProps, type KeyboardEvent, type ReactNode, useEffect, useLayoutEffect, useRef } from "react";

interface MessageBoxProps extends Omit<ComponentProps<"textarea">, "value" | "ref"> {
  value: string;
  /** Takes the focus when it appears, and whenever this changes. */
  focusKey: unknown;
  onEscape?(): void;
}

/** Grows with its text. Enter submits its form, except on a touch keyboard, which has no Shift for a new line. */
export function MessageBox({ value, focusKey, onEscape, ...rest }: MessageBoxProps): ReactNode {
  const box = useRef<HTMLTextAreaElement>(null);

  // biome-ignore lint/correctness/useExhaustiveDependencies: the height follows the text.
  useLayoutEffect(() => {
    if (box.current === null || CSS.supports("field-sizing", "content")) return;
    box.current.style.height = "auto";
    box.current.style.height = `${box.current.scrollHeight}px`;
  }, [value]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new key asks for the focus.
  useEffect(() => {
    if (box.current === null || isTouch()) return;
    box.current.focus();
    box.current.selectionStart = box.current.value.length;
  }, [focusKey]);

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Escape") onEscape?.();
    if (event.key !== "Enter" || event.shiftKey || isTouch()) return;
    event.preventDefault();
    event.currentTarget.form?.requestSubmit();
  }

  return <textarea ref={box} className="message-box" rows={1} value={value} onKeyDown={onKeyDown} {...rest} />;
}

function isTouch(): boolean {
  return matchMedia("(pointer: coarse)").matches;
}
