import { Engine } from "../engine/client.js";
import { Task } from "../engine/task.js";

/** Holds the workspace's tree and table. */
export const engine = new Engine("light");

/** They share the draws of a large run. */
export const helperEngines = Array.from(
  { length: Math.min(4, navigator.hardwareConcurrency) - 1 },
  () => new Engine("light"),
);

/** Whatever is changing the workspace: reading a file, or sampling. */
export const task = new Task([engine, ...helperEngines]);
