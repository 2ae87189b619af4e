import { Check, Copy, type LucideIcon } from "lucide-react";
import { type ComponentProps, type ReactNode, useEffect, useState } from "react";
import { common } from "./text.ts";

interface ButtonProps extends ComponentProps<"button"> {
  look?: "plain" | "primary" | "danger" | "quiet";
  icon?: LucideIcon;
}

export function Button({ look = "plain", icon: Icon, children, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className={`button ${look}`} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ComponentProps<"button"> {
  icon: LucideIcon;
  label: string;
}

export function IconButton({ icon: Icon, label, className = "", ...rest }: IconButtonProps): ReactNode {
  return (
    <button type="button" className={`icon-button ${className}`} aria-label={label} title={label} {...rest}>
      <Icon />
    </button>
  );
}

const CONFIRMATION_MS = 1500;

export function CopyButton({ text, label = common.copy }: { text: string; label?: string }): ReactNode {
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    if (!isCopied) return;
    const timer = setTimeout(() => setCopied(false), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [isCopied]);

  // Browsers offer the clipboard only over HTTPS and on localhost.
  if (globalThis.navigator?.clipboard === undefined) return null;
  return (
    <IconButton
      icon={isCopied ? Check : Copy}
      label={isCopied ? common.copied : label}
      onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(true))}
    />
  );
}
