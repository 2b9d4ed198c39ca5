// The page's handle on a worker.
//
//   const engine = new Engine();
//   const tree = await engine.keep("readTree", bytesOf(file));
//   const result = await engine.call("sample", tree, { k: 10 }, onProgress);
import { proxy, type Remote, transfer, wrap } from "comlink";
import { InputError, type OnProgress } from "#api";
import { FileArgument } from "./file-arguments.js";
import type * as api from "./functions.js";
import {
  type EngineKind,
  keepErrorsWhole,
  progressSlot,
  swapArguments,
  type Target,
  type WorkerService,
} from "./wire.js";
import EngineWorker from "./worker.js?worker";

export { bytesOf, streamOf } from "./file-arguments.js";

keepErrorsWhole();

type Api = typeof api;
type AnyFunction = (...args: never[]) => unknown;
type FunctionName<Owner> = string &
  { [Name in keyof Owner]: Owner[Name] extends AnyFunction ? Name : never }[keyof Owner];
type Result<Called> = Called extends AnyFunction ? Awaited<ReturnType<Called>> : never;

/** A kept value can stand for an argument, or for a member of one. */
type Argument<Value> = Value | Kept<Value> | (Value extends object ? Sendable<Value> : never);
export type Sendable<Value> = { [Key in keyof Value]: Value[Key] | Kept<Value[Key]> };
type Arguments<Called> = Called extends (...args: infer List) => unknown
  ? { [Place in keyof List]: Argument<List[Place]> }
  : never;

/** Rejects the calls that `Engine.cancel` cut short. */
export class Cancelled extends Error {}

let lastId = 0;

/** A value that stays in a worker. Any engine that lacks it makes it again from its recipe. */
export class Kept<Value> {
  readonly id = ++lastId;
  declare readonly valueType?: Value;

  constructor(
    readonly name: string,
    readonly args: unknown[],
  ) {}
}

function progressIn(args: unknown[]): OnProgress | undefined {
  const onProgress = args.find((arg): arg is OnProgress => typeof arg === "function");
  return onProgress && proxy(onProgress);
}

/** One worker, from its start until it is ended. */
class Connection {
  private readonly worker: Worker;
  private readonly waiting = new Set<(reason: Error) => void>();
  private ending?: Error;
  readonly service: Remote<WorkerService>;
  readonly held = new Map<number, Promise<void>>();

  constructor(name: EngineKind) {
    this.worker = new EngineWorker({ name });
    this.service = wrap(this.worker);
    this.worker.onerror = (): void =>
      this.end(new InputError("The engine could not run. Reload the page.", "not-fetched"));
  }

  get ended(): boolean {
    return this.ending !== undefined;
  }

  /** An ended worker never answers, so its calls are rejected here. */
  answer<Value>(reply: Promise<Value>): Promise<Value> {
    return new Promise((resolve, reject) => {
      if (this.ending) reject(this.ending);
      this.waiting.add(reject);
      reply.then(resolve, reject).finally(() => this.waiting.delete(reject));
    });
  }

  end(reason: Error): void {
    this.ending = reason;
    this.worker.terminate();
    for (const reject of this.waiting) reject(reason);
  }

  hold(value: Kept<unknown>): Promise<void> {
    let made = this.held.get(value.id);
    if (!made) {
      made = this.send(value.args).then((args) =>
        this.service.keep(value.id, { name: value.name }, args, progressIn(value.args)),
      );
      this.held.set(value.id, made);
      made.catch(() => this.held.delete(value.id));
    }
    return made;
  }

  async send(args: unknown[]): Promise<unknown[]> {
    const moved: Transferable[] = [];
    const sent = await swapArguments(
      args.map((arg) => (typeof arg === "function" ? progressSlot : arg)),
      (value) => value instanceof Kept || value instanceof FileArgument,
      (value: Kept<unknown> | FileArgument) =>
        value instanceof Kept
          ? this.hold(value).then(() => ({ $kept: value.id }))
          : value.prepare(moved),
    );
    return transfer(sent, moved);
  }

  async call(target: Target, args: unknown[]): Promise<unknown> {
    return this.service.call(target, await this.send(args), progressIn(args));
  }
}

/** Its worker starts on the first call. A function among the arguments receives progress. */
export class Engine {
  private connection?: Connection;

  /** A light engine is less to fetch, but has no kernel methods and no lesson. */
  constructor(private readonly kind: EngineKind = "full") {}

  private ask<Value>(question: (connection: Connection) => Promise<unknown>): Promise<Value> {
    if (!this.connection || this.connection.ended) this.connection = new Connection(this.kind);
    return this.connection.answer(question(this.connection)) as Promise<Value>;
  }

  /** Calls a function of the API, and copies its result to the page. */
  call<Name extends FunctionName<Api>>(
    name: Name,
    ...args: Arguments<Api[Name]>
  ): Promise<Result<Api[Name]>> {
    return this.ask((connection) => connection.call({ name }, args));
  }

  /** Calls a function of the API, and leaves its result in the worker until `release`. */
  async keep<Name extends FunctionName<Api>>(
    name: Name,
    ...args: Arguments<Api[Name]>
  ): Promise<Kept<Result<Api[Name]>>> {
    const value = new Kept<Result<Api[Name]>>(name, args);
    await this.ask((connection) => connection.hold(value));
    return value;
  }

  /** Calls a method of a kept value. */
  invoke<Value, Name extends FunctionName<Value>>(
    value: Kept<Value>,
    name: Name,
    ...args: Arguments<Value[Name]>
  ): Promise<Result<Value[Name]>> {
    return this.ask(async (connection) => {
      await connection.hold(value);
      return connection.call({ name, owner: value.id }, args);
    });
  }

  /** Copies some fields of a kept value to the page. */
  read<Value, Field extends string & keyof Value>(
    value: Kept<Value>,
    ...fields: Field[]
  ): Promise<Pick<Value, Field>> {
    return this.ask(async (connection) => {
      await connection.hold(value);
      return connection.service.read(value.id, fields);
    });
  }

  release(value: Kept<unknown>): void {
    if (this.connection?.held.delete(value.id)) void this.connection.service.release(value.id);
  }

  /** Ends the worker and all its calls. Kept values come back when they are next used. */
  cancel(): void {
    this.connection?.end(new Cancelled());
  }
}
