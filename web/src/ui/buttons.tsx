import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { Dialog } from "./dialog.js";
import { Icon, type IconName } from "./icon.js";

interface ButtonProps {
  children?: ComponentChildren;
  /** One primary button to a screen. */
  kind?: "primary" | "plain" | "quiet";
  icon?: IconName;
  /** Names a button that shows only an icon. */
  label?: string;
  disabled?: boolean;
  submit?: boolean;
  onClick?: () => void;
}

export function Button(props: ButtonProps): VNode {
  return (
    <button
      type={props.submit ? "submit" : "button"}
      class={`button ${props.kind ?? "plain"}${props.children ? "" : " square"}`}
      aria-label={props.label}
      title={props.label}
      disabled={props.disabled}
      onClick={props.onClick}
    >
      {props.icon && <Icon name={props.icon} />}
      {props.children}
    </button>
  );
}

/** Offers every file, since formats are told by content. */
export function FilePicker(
  props: ButtonProps & {
    name?: string;
    onFile?: (file: File) => void;
    /** In place of `onFile`, where several may be chosen. */
    onFiles?: (files: File[]) => void;
  },
): VNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...props} onClick={(): void => input.current?.click()} />
      <input
        ref={input}
        type="file"
        name={props.name}
        hidden
        multiple={props.onFiles !== undefined}
        onChange={({ currentTarget: chooser }): void => {
          const files = [...(chooser.files ?? [])];
          // So that choosing the same file again counts as a change.
          chooser.value = "";
          if (!files[0]) return;
          props.onFile?.(files[0]);
          props.onFiles?.(files);
        }}
      />
    </>
  );
}

/** Where the browser has no clipboard to offer, as on plain http, shows the text to copy by hand. */
export function CopyButton(props: ButtonProps & { text: () => string }): VNode {
  const [isCopied, setCopied] = useState(false);
  const [byHand, setByHand] = useState<string>();
  const copy = async (): Promise<void> => {
    const text = props.text();
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      setByHand(text);
    }
  };
  return (
    <>
      <Button {...props} onClick={copy}>
        {isCopied ? "Copied" : props.children}
      </Button>
      {byHand !== undefined && (
        <Dialog title="Copy this text" onClose={(): void => setByHand(undefined)}>
          <textarea
            aria-label="Text to copy"
            readOnly
            autofocus
            rows={4}
            value={byHand}
            onFocus={(event): void => event.currentTarget.select()}
          />
        </Dialog>
      )}
    </>
  );
}
