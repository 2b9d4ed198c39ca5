import { Engine } from "./client.js";

/** For the Kernels and Learn views, which need the kernel methods and the lesson in their workers. */
export function kernelEngine(): Engine {
  return new Engine();
}
