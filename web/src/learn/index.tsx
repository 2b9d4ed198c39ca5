import type { VNode } from "preact";

export default function Learn(): VNode {
  return <h1>Learn</h1>;
}
