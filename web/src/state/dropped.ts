// Opens any files for what their content says they are.
import { bytesOf } from "../engine/client.js";
import type { FileKind } from "../engine/recognise.js";
import { engine, task } from "./engines.js";
import { copyOf, type InputFile, inFile } from "./files.js";
import { openSource, openTableSource } from "./opening.js";
import { readTable, readTree, unlessRefused } from "./reading.js";
import { restore } from "./restoring.js";
import { loaded, setFile } from "./workspace.js";

interface Recognised {
  file: InputFile;
  kind: FileKind;
}

/** Each comes after what it needs. */
const order: FileKind[] = ["taxonomy", "work", "tree", "sequences", "rows", "settings"];

async function recognise(given: File): Promise<Recognised> {
  const file = await copyOf(given);
  return { file, kind: await inFile(file, engine.call("kindOfFile", bytesOf(file.content))) };
}

/** Whether a table or list is about the loaded tree's tips, or is to become a tree itself. */
async function roleOfRows(file: InputFile): Promise<"table" | "tree"> {
  const current = loaded.peek();
  const table = current && (await unlessRefused(readTable(current, file)));
  if (table) engine.release(table.table);
  const describesTips = table?.hasOwnColumns;
  // A table of species may well name some of an example's, without being meant for it.
  if (describesTips && !current?.source.example) return "table";
  const tree = await unlessRefused(readTree(file));
  if (tree) engine.release(tree.tree);
  if (tree) return "tree";
  return (await engine.call("hasColumns", bytesOf(file.content))) ? "table" : "tree";
}

async function openRows(file: InputFile, role?: "table" | "tree"): Promise<boolean> {
  const found = role ?? (await task.run(`Reading ${file.name}`, () => roleOfRows(file)));
  if (found === "table") return openTableSource(file);
  return found === "tree" && openSource({ ...file, isTable: true });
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
  const hasTree = bases.length > 0 || all.some(({ kind }) => kind === "sequences");
  const rowsRole = hasTree ? "table" : asTree && all.length === 1 ? "tree" : undefined;
  const open = async ({ file, kind }: Recognised): Promise<boolean> => {
    if (kind === "work" || kind === "settings") return restore(file);
    if (kind === "rows") return openRows(file, rowsRole);
    if (kind !== "sequences" || bases.length === 0) return openSource(file);
    // Beside a tree, they are its tips' sequences, for cutting down to the picks.
    setFile("sequences", file);
    return true;
  };
  for (const each of all.toSorted((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind))) {
    if (!(await open(each))) return false;
  }
  return true;
}
