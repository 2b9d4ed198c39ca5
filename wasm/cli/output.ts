// Results go to standard output; everything else goes to standard error.
import { fstatSync, writeSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import type { OnProgress } from "../api/engine.js";
import { InputError } from "../api/errors.js";

const [standardOutput, standardError] = [1, 2];

/** What the operating system refused, in its own words. Nothing for any other kind of error. */
export function systemFault(error: unknown): string | undefined {
  const { errno, syscall } = (error ?? {}) as NodeJS.ErrnoException;
  return syscall === undefined ? undefined : getSystemErrorMap().get(errno ?? 0)?.[1];
}

const isDevice = (file: number): boolean => fstatSync(file).isCharacterDevice();

/** Node's own streams take a write that a full disk cut short for a whole one. */
function writeAll(file: number, content: string | Uint8Array): void {
  if (process.platform === "win32" && isDevice(file)) {
    // Only the streams put UTF-8 into the encoding of Windows' console.
    (file === standardOutput ? process.stdout : process.stderr).write(content);
    return;
  }
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  for (let at = 0; at < bytes.length; ) {
    try {
      at += writeSync(file, bytes, at);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      // The pipe is full, and was opened not to block: sleep for a millisecond.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** The one way to standard output. Returns once all of `content` is written, or throws. */
export function print(content: string | Uint8Array): void {
  try {
    writeAll(standardOutput, content);
  } catch (error) {
    // A reader such as `head` may close the pipe once it has enough.
    if ((error as NodeJS.ErrnoException).code === "EPIPE") process.exit(0);
    const fault = systemFault(error);
    if (fault === undefined) throw error;
    throw new InputError(`standard output is cut short: ${fault}`, "cannot-write");
  }
}

export function printLines(lines: readonly string[]): void {
  if (lines.length > 0) print(`${lines.join("\n")}\n`);
}

export function printJson(value: unknown): void {
  const asArray = (_key: string, item: unknown): unknown =>
    ArrayBuffer.isView(item) ? Array.from(item as Float64Array) : item;
  print(`${JSON.stringify(value, asArray)}\n`);
}

/** To standard error. If that cannot be written, the result is still worth having. */
export function printAside(text: string): void {
  try {
    writeAll(standardError, text);
  } catch (error) {
    if (systemFault(error) === undefined) throw error;
  }
}

export function printNotices(notices: readonly string[]): void {
  for (const notice of notices) printAside(`note: ${notice}\n`);
}

/** A percentage that rewrites itself, on a terminal only. The cursor stays at the line's start. */
export const showProgress: OnProgress = (share) => {
  if (!isDevice(standardError) || !process.stderr.isTTY) return;
  printAside(share < 1 ? `${Math.floor(100 * share)}% \r` : "    \r");
};
