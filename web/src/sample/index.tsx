import type { VNode } from "preact";

export default function Sample(): VNode {
  return <h1>Sample</h1>;
}
