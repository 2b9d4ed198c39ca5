import type { VNode } from "preact";
import { useAnswer } from "../engine/use-answer.js";
import { TreePicture } from "../picture/tree-picture.js";
import { engine } from "../state/session.js";
import { exampleSource, openTree } from "../state/trees.js";

export default function Sample(): VNode | null {
  const { value } = useAnswer(async () => openTree(engine, await exampleSource("primates")), []);
  if (!value) return null;
  return (
    <TreePicture engine={engine} loaded={value} label="The primates." height="80vh" zoomable />
  );
}
