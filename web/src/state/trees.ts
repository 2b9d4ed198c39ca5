import type { ReadTreeOptions, Tree } from "phylodpp";
import { bytesOf, type Engine, type Kept } from "../engine/client.js";
import { type ExampleId, examples, fetchExample } from "../examples/index.js";
import type { InputFile } from "./files.js";

export interface TreeSource extends InputFile {
  example?: ExampleId;
  options?: ReadTreeOptions;
}

export interface LoadedTree {
  source: TreeSource;
  /** Pass this to any engine wherever the API wants a tree. */
  tree: Kept<Tree>;
  summary: Tree;
}

export async function exampleSource(example: ExampleId): Promise<TreeSource> {
  const { title, url } = examples[example];
  return { name: title, content: await fetchExample(url), example };
}

export async function openTree(engine: Engine, source: TreeSource): Promise<LoadedTree> {
  const tree = await engine.keep("readTree", bytesOf(source.content), source.options);
  const summary = await engine.read(
    tree,
    ...(["tips", "nodes", "height", "totalLength", "usableLengths", "trees", "notices"] as const),
  );
  return { source, tree, summary: summary as Tree };
}
