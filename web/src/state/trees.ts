import type { OnProgress, ReadTreeOptions, Tree } from "phylodpp";
import { bytesOf, type Engine, type Kept } from "../engine/client.js";
import { type ExampleId, examples, fetchExample } from "../examples/index.js";
import type { InputFile } from "./files.js";

export interface TreeSource extends InputFile {
  example?: ExampleId;
  options?: ReadTreeOptions;
  /** The file is a table, so it may turn out to be the metadata of the next tree. */
  isTable?: boolean;
}

export interface LoadedTree {
  source: TreeSource;
  /** Pass this to any engine wherever the API wants a tree. */
  tree: Kept<Tree>;
  summary: Tree;
  /** The label of its root, or nothing. */
  rootName: string;
}

export async function exampleSource(example: ExampleId): Promise<TreeSource> {
  const { title, url } = examples[example];
  return { name: title, content: await fetchExample(url), example };
}

export async function openTree(
  engine: Engine,
  source: TreeSource,
  onProgress?: OnProgress,
): Promise<LoadedTree> {
  const tree = await engine.keep(
    "readSource",
    bytesOf(source.content),
    { ...source.options },
    onProgress,
  );
  const summary = await engine.read(
    tree,
    ...(["tips", "nodes", "height", "totalLength", "usableLengths", "trees", "notices"] as const),
  );
  const { name: rootName } = await engine.call("nodePlace", tree, 0);
  return { source, tree, summary: summary as Tree, rootName };
}
