// Runs the API off the main thread, and holds the values that are too large to send back.
import { expose, transfer } from "comlink";
import * as api from "./functions.js";
import {
  isPlaceholder,
  type Placeholder,
  progressSlot,
  swapArguments,
  type Target,
  type WorkerService,
} from "./wire.js";

type Members = Record<string, unknown>;

const kept = new Map<number, unknown>();
const progressInterval = 60;

async function resolve(placeholder: Placeholder): Promise<unknown> {
  if ("$kept" in placeholder) return kept.get(placeholder.$kept);
  if ("$stream" in placeholder) return placeholder.$stream.stream();
  return new Uint8Array(await placeholder.$bytes.arrayBuffer());
}

async function run({ name, owner }: Target, args: unknown[]): Promise<unknown> {
  const members = (owner === undefined ? api : kept.get(owner)) as Members;
  const resolved = await swapArguments(args, isPlaceholder, resolve);
  return Reflect.apply(members[name] as () => unknown, members, resolved);
}

const service: WorkerService = {
  async call(target, args, onProgress): Promise<unknown> {
    let reported = performance.now();
    const report = (share: number): void => {
      if (performance.now() - reported < progressInterval) return;
      reported = performance.now();
      onProgress?.(share);
    };
    const result = await run(
      target,
      args.map((arg) => (arg === progressSlot ? report : arg)),
    );
    // A whole file or a value for each tip is moved, since copying would stall the page.
    const isFresh = target.owner === undefined && ArrayBuffer.isView(result);
    return isFresh ? transfer(result, [result.buffer]) : result;
  },
  async keep(id, target, args): Promise<void> {
    kept.set(id, await run(target, args));
  },
  release(id): void {
    kept.delete(id);
  },
  read(id, fields): { [k: string]: unknown } {
    const value = kept.get(id) as Members;
    return Object.fromEntries(fields.map((field) => [field, value[field]]));
  },
};

expose(service);
