// Writing several files so that none takes its name until all are complete.
import * as fs from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";
import { InputError } from "../api/errors.js";
import { aboutFile } from "./input.js";

export const statOf = (path: string): fs.Stats | undefined =>
  fs.existsSync(path) ? fs.statSync(path) : undefined;

/** As many as Linux follows. */
const mostLinks = 40;

/** Where writing to `path` ends up, through links, whether or not a file is there yet. */
export function finalPath(path: string, linksFollowed = 0): string {
  if (fs.existsSync(path) || dirname(path) === path) return fs.realpathSync.native(path);
  if (linksFollowed > mostLinks) {
    throw new InputError(`${path} is a link that leads back to itself.`, "cannot-write");
  }
  const folder = finalPath(dirname(path), linksFollowed);
  const here = join(folder, basename(path));
  const isLink =
    statOf(folder)?.isDirectory() &&
    fs.lstatSync(here, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!isLink) return here;
  const target = fs.readlinkSync(here);
  return finalPath(isAbsolute(target) ? target : folder + sep + target, linksFollowed + 1);
}

const endingSignals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Node polls for signals once in each turn of its loop, and two turns hold one whole poll. */
async function letSignalsIn(): Promise<void> {
  for (let turn = 0; turn < 2; turn += 1) await new Promise(setImmediate);
}

/** Runs `work`, and then `cleanUp`, even if Ctrl-C or the like ends the program. */
async function withCleanUp(work: () => Promise<void>, cleanUp: () => void): Promise<void> {
  const stopListening = (): void => {
    for (const signal of endingSignals) process.off(signal, end);
  };
  const end = (signal: NodeJS.Signals): void => {
    cleanUp();
    stopListening();
    process.kill(process.pid, signal);
  };
  for (const signal of endingSignals) process.on(signal, end);
  try {
    await work();
  } finally {
    cleanUp();
    await letSignalsIn();
    stopListening();
  }
}

export function writeFiles(files: readonly { path: string; bytes: Uint8Array }[]): Promise<void> {
  const drafts = new Map<string, string>();
  const writeDraft = async (path: string, bytes: Uint8Array): Promise<void> => {
    const existing = statOf(path);
    // A pipe or a device must not be replaced.
    if (existing && !existing.isFile()) return fs.promises.writeFile(path, bytes);
    const target = finalPath(path);
    const draft = join(dirname(target), `.${basename(target)}.${process.pid}.part`);
    drafts.set(draft, target);
    // Exclusive, so that names which differ in case alone cannot meet on macOS or Windows.
    fs.writeFileSync(draft, bytes, { mode: existing?.mode, flag: "wx" });
    await letSignalsIn();
  };
  return withCleanUp(
    async () => {
      for (const { path, bytes } of files) await aboutFile(path, () => writeDraft(path, bytes));
      // These awaits never reach the event loop, so no signal comes between two renames.
      for (const [draft, path] of drafts) await aboutFile(path, () => fs.renameSync(draft, path));
    },
    () => {
      for (const draft of drafts.keys()) fs.rmSync(draft, { force: true });
    },
  );
}
