// Reads inputs in the worker. Nothing here changes the workspace.
import { InputError, type OnProgress } from "#api";
import { streamOf } from "../engine/client.js";
import { type ExampleId, examples, fetchExample } from "../examples/index.js";
import { engine } from "./engines.js";
import { type InputFile, inFile } from "./files.js";
import { type LoadedTree, openTree, type TreeSource } from "./trees.js";
import { files, type LoadedMetadata } from "./workspace.js";

export type TableSource = InputFile & Pick<LoadedMetadata, "isExample">;

export function readTree(source: TreeSource, onProgress?: OnProgress): Promise<LoadedTree> {
  return inFile(source, openTree(engine, source, onProgress));
}

/** With the user's taxonomy, if there is one, in case the file names species. */
export function withTaxonomy(source: TreeSource): TreeSource {
  return { ...source, taxonomy: files.peek().taxonomy };
}

/** Without a file, gives the tree's own annotations, if it has any. */
export async function readTable(
  { tree }: LoadedTree,
  file?: TableSource,
): Promise<LoadedMetadata | undefined> {
  const table = file
    ? await inFile(file, engine.keep("readMetadata", tree, streamOf(file.content)))
    : await engine.keep("treeMetadata", tree);
  const described = await engine.call("describeTable", table);
  if (!file && described.columns.length === 0) return void engine.release(table);
  const { name = "Columns from the tree file", content, isExample } = file ?? {};
  return { name, content, isExample, table, ...described };
}

/** The first of the tables that fits the tree, or else the tree's own annotations. */
export async function firstFitting(
  tree: LoadedTree,
  tables: (TableSource | undefined)[],
): Promise<LoadedMetadata | undefined> {
  for (const file of tables) {
    const table = file && (await unlessRefused(readTable(tree, file)));
    if (table?.hasOwnColumns) return table;
    if (table) engine.release(table.table);
  }
  return readTable(tree);
}

export function tableSourceOf(table?: LoadedMetadata): TableSource | undefined {
  return table?.content && { name: table.name, content: table.content, isExample: table.isExample };
}

export async function exampleTable(id: ExampleId): Promise<TableSource | undefined> {
  const { tableUrl } = examples[id];
  if (!tableUrl) return undefined;
  return { name: "Simulated metadata", content: await fetchExample(tableUrl), isExample: true };
}

/** Undefined where the input is at fault. */
export function unlessRefused<Value>(attempt: Promise<Value>): Promise<Value | undefined> {
  return attempt.catch((error: unknown) => {
    if (error instanceof InputError) return undefined;
    throw error;
  });
}
