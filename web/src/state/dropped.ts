// Opens any files for what their content says they are.
import type { OnProgress } from "#api";
import { bytesOf } from "../engine/client.js";
import type { FileKind } from "../engine/recognise.js";
import { reopen } from "./clade.js";
import { engine, task } from "./engines.js";
import { copyOf, type InputFile, inFile } from "./files.js";
import { openSource, openTableSource } from "./opening.js";
import { readTable, readTree, unlessRefused, withTaxonomy } from "./reading.js";
import { restore } from "./restoring.js";
import type { LoadedTree, TreeSource } from "./trees.js";
import { waitingOf } from "./waiting.js";
import { loaded, setFile } from "./workspace.js";

interface Recognised {
  file: InputFile;
  kind: FileKind;
}

/** Each comes after what it needs. */
const order: FileKind[] = ["work", "tree", "sequences", "rows", "settings"];

async function recognise(given: File): Promise<Recognised> {
  const file = await copyOf(given);
  if (file.name.endsWith(".dmp")) return { file, kind: "taxonomy" };
  return { file, kind: await inFile(file, engine.call("kindOfFile", bytesOf(file.content))) };
}

/** Whether a table or list is about the loaded tree's tips, or is to become a tree itself. */
async function roleOfRows(
  source: TreeSource,
  onProgress: OnProgress,
): Promise<"table" | "tree" | LoadedTree> {
  if (!(await engine.call("hasColumns", bytesOf(source.content)))) return "tree";
  const current = loaded.peek();
  // A table of species may well name some of an example's, without being meant for it.
  if (current && !current.source.example) {
    const table = await unlessRefused(readTable(current, source));
    if (table) engine.release(table.table);
    if (table?.hasOwnColumns) return "table";
  }
  return (await unlessRefused(readTree(withTaxonomy(source), onProgress))) ?? "table";
}

async function openRows(file: InputFile, role?: "table" | "tree"): Promise<boolean> {
  const source = { ...file, isTable: true };
  const found =
    role ??
    (await task.run(`Reading ${file.name}`, (onProgress) => roleOfRows(source, onProgress)));
  if (found === "table") return openTableSource(file);
  return found !== undefined && openSource(source, found === "tree" ? undefined : found);
}

/** Keeps the dump in its compact form. */
async function openTaxonomy(parts: InputFile[]): Promise<boolean> {
  const names = parts.map(({ name }) => name);
  const name = names.join(", ");
  const contents = parts.map(({ content }) => bytesOf(content));
  const packed = await task.run(`Reading ${name}`, (onProgress) =>
    inFile({ name }, engine.call("packDump", names, contents, onProgress)),
  );
  if (packed) setFile("taxonomy", { name, content: new Blob([packed as BlobPart]) });
  return packed !== undefined;
}

/** Places the species that were waiting for a taxonomy, or else those of the loaded tree. */
async function placeAgain(): Promise<boolean> {
  const [waiting] = waitingOf("tree");
  if (waiting) return openSource(waiting);
  const current = loaded.peek();
  const isOwnSpecies = current?.summary.origin?.kind === "species" && !current.source.example;
  return !isOwnSpecies || reopen({});
}

/** `asTree` is for a file that the user has called a tree. It stops at the first refusal. */
export async function openFiles(given: File[], { asTree = false } = {}): Promise<boolean> {
  const label = given.length > 1 ? "Reading the files" : `Reading ${given[0]?.name}`;
  const all = await task.run(label, () => Promise.all(given.map(recognise)));
  if (!all) return false;
  const bases = all.filter(({ kind }) => kind === "tree" || kind === "work");
  if (bases.length > 1) {
    const names = bases.map(({ file }) => file.name).join(", ");
    task.error.value = `These are each a tree: ${names}. Open one at a time.`;
    return false;
  }
  const dump = all.filter(({ kind }) => kind === "taxonomy").map(({ file }) => file);
  const others = order.flatMap((wanted) => all.filter(({ kind }) => kind === wanted));
  if (dump.length > 0 && !(await openTaxonomy(dump))) return false;
  if (others.length === 0) return placeAgain();
  const hasTree = bases.length > 0 || all.some(({ kind }) => kind === "sequences");
  const rowsRole = hasTree ? "table" : asTree && others.length === 1 ? "tree" : undefined;
  const open = async ({ file, kind }: Recognised): Promise<boolean> => {
    if (kind === "work" || kind === "settings") return restore(file);
    if (kind === "rows") return openRows(file, rowsRole);
    if (kind !== "sequences" || bases.length === 0) return openSource(file);
    // Beside a tree, they are its tips' sequences, for cutting down to the picks.
    setFile("sequences", file);
    return true;
  };
  for (const each of others) {
    if (!(await open(each))) return false;
  }
  return true;
}
