import type { OnProgress, ReadTreeOptions, Tree } from "#api";
import { bytesOf, type Engine, type Kept } from "../engine/client.js";
import type { TreeFacts } from "../engine/recognise.js";
import { type ExampleId, examples, fetchExample } from "../examples/index.js";
import type { InputFile } from "./files.js";

export interface TreeSource extends InputFile {
  example?: ExampleId;
  options?: ReadTreeOptions;
  /** The user's own, where the tree is built from species. */
  taxonomy?: InputFile;
  /** The file is a table, so it may turn out to be the metadata of the next tree. */
  isTable?: boolean;
}

export interface LoadedTree extends TreeFacts {
  source: TreeSource;
  /** Pass this to any engine wherever the API wants a tree. */
  tree: Kept<Tree>;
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
  const { taxonomy, ...plain } = source;
  const options = { ...source.options, taxonomy: taxonomy && bytesOf(taxonomy.content) };
  const tree = await engine.keep("readSource", bytesOf(source.content), options, onProgress);
  const facts = await engine.call("describeTree", tree);
  return { source: facts.summary.origin?.kind === "species" ? source : plain, tree, ...facts };
}
