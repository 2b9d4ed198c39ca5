// Files that only the order of opening rules out. They are kept until what they need is opened.
import { InputError } from "#api";
import type { InputFile } from "./files.js";
import { replace, update, type WaitingFile, workspace } from "./workspace.js";

export const awaited: Record<WaitingFile["kind"], string> = {
  tree: "a taxonomy",
  table: "its tree",
  settings: "its tree and table",
};

/** The latest first. */
export function waitingOf(kind: WaitingFile["kind"]): WaitingFile[] {
  return workspace
    .peek()
    .waiting.filter((file) => file.kind === kind)
    .reverse();
}

export function waitingWithout(used?: Partial<InputFile>): WaitingFile[] {
  return workspace.peek().waiting.filter((file) => file.content !== used?.content);
}

export function stopWaiting(file: WaitingFile): void {
  replace(`removing ${file.name}`, { waiting: waitingWithout(file) });
}

/** Keeps the file if `attempt` fails with one of these codes. The error then says so. */
export function orWait<Value>(
  file: WaitingFile,
  codes: string[],
  attempt: Promise<Value>,
): Promise<Value> {
  return attempt.catch((error: unknown) => {
    if (!(error instanceof InputError && codes.includes(error.code))) throw error;
    const others = workspace.peek().waiting.filter(({ name }) => name !== file.name);
    update({ waiting: [...others, file] });
    const kept = `The file is kept until you open ${awaited[file.kind]}.`;
    throw new InputError(`${error.message} ${kept}`, error.code, error.fields);
  });
}
