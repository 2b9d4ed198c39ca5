import type { VNode } from "preact";

export default function Kernels(): VNode {
  return <h1>Kernels</h1>;
}
