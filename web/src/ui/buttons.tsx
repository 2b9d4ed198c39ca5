import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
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
  props: ButtonProps & { name?: string; onFile: (file: File) => void },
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
        onChange={({ currentTarget: chooser }): void => {
          const file = chooser.files?.[0];
          // So that choosing the same file again counts as a change.
          chooser.value = "";
          if (file) props.onFile(file);
        }}
      />
    </>
  );
}

export function CopyButton(props: ButtonProps & { text: () => string }): VNode {
  const [outcome, setOutcome] = useState<string>();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(props.text());
      setOutcome("Copied");
    } catch {
      setOutcome("The browser refused");
    }
    setTimeout(() => setOutcome(undefined), 1500);
  };
  return (
    <Button {...props} onClick={copy}>
      {outcome ?? props.children}
    </Button>
  );
}
