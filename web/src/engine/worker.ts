// Runs the API off the main thread, and holds the values that are too large to send back.
import { expose, transfer, wrap } from "comlink";
import type { OnProgress } from "#api";
import { useLightEngine } from "../../../lib/api/light-engine.js";
import * as api from "./functions.js";
import {
  isPlaceholder,
  keepErrorsWhole,
  type PieceReader,
  type Placeholder,
  progressSlot,
  swapArguments,
  type Target,
  type WorkerService,
} from "./wire.js";

type Members = Record<string, unknown>;

const kept = new Map<number, unknown>();
const progressInterval = 60;

function streamFrom(port: MessagePort): ReadableStream<Uint8Array> {
  const readPiece = wrap<PieceReader>(port);
  let start = 0;
  return new ReadableStream({
    async pull(stream): Promise<void> {
      const piece = await readPiece(start);
      start += piece.length;
      if (piece.length > 0) stream.enqueue(piece);
      else stream.close();
    },
  });
}

function resolve(placeholder: Placeholder): unknown {
  return "$kept" in placeholder ? kept.get(placeholder.$kept) : streamFrom(placeholder.$stream);
}

function sparingly(onProgress?: OnProgress): OnProgress {
  let reported = performance.now();
  return (share): void => {
    if (performance.now() - reported < progressInterval) return;
    reported = performance.now();
    onProgress?.(share);
  };
}

async function run(
  { name, owner }: Target,
  args: unknown[],
  onProgress?: OnProgress,
): Promise<unknown> {
  const members = (owner === undefined ? api : kept.get(owner)) as Members;
  const given = args.map((arg) => (arg === progressSlot ? sparingly(onProgress) : arg));
  const resolved = await swapArguments(given, isPlaceholder, resolve);
  return Reflect.apply(members[name] as () => unknown, members, resolved);
}

const service: WorkerService = {
  async call(target, args, onProgress): Promise<unknown> {
    const result = await run(target, args, onProgress);
    // A whole file or a value for each tip is moved, since copying would stall the page.
    const isFresh = target.owner === undefined && ArrayBuffer.isView(result);
    return isFresh ? transfer(result, [result.buffer]) : result;
  },
  async keep(id, target, args, onProgress): Promise<void> {
    kept.set(id, await run(target, args, onProgress));
  },
  release(id): void {
    kept.delete(id);
  },
  read(id, fields): { [k: string]: unknown } {
    const value = kept.get(id) as Members;
    return Object.fromEntries(fields.map((field) => [field, value[field]]));
  },
};

if (self.name === "light") useLightEngine();
keepErrorsWhole();
expose(service);
