// The files that the workspace gives: one at a time, or all in a zip that restores the work.
import type { ExportedFile, Run as ExportedRun, OnProgress } from "#api";
import { bytesOf, type Sendable, streamOf } from "../engine/client.js";
import type { OfferedFile } from "../engine/functions.js";
import { manifestName, settingsName } from "../engine/work-names.js";
import type { Manifest } from "../engine/work-zip.js";
import { engine } from "./engines.js";
import type { InputFile } from "./files.js";
import { viewValues } from "./lasting.js";
import { chosenSettings } from "./opening.js";
import { tableSourceOf } from "./reading.js";
import { drawNumber, files, type Run, workspace } from "./workspace.js";

// They describe how the engine chose the tips.
const notForOwnLists = ["methods", "settings", "reasons", "ties"];

function exportRun(run: Run, sequences = files.peek().sequences?.content): Sendable<ExportedRun> {
  return {
    tree: run.loaded.tree,
    settings: run.settings,
    metadata: run.metadata?.table,
    result: run.result,
    draw: drawNumber.peek(),
    sequences: sequences && streamOf(sequences),
  };
}

export async function offeredFiles(run: Run): Promise<OfferedFile[]> {
  const offered = await engine.call("offeredFiles", exportRun(run));
  return offered.filter(({ id }) => !(run.ownList && notForOwnLists.includes(id)));
}

export function writeFile(run: Run, id: string, sequences?: Blob): Promise<ExportedFile> {
  return engine.call("exportFile", id, exportRun(run, sequences));
}

/** The inputs that go into a zip, by their place in it, and the manifest that finds them. */
function describeWork(
  run: Run,
  withInputs: boolean,
): { inputs: Map<string, Blob>; manifest: Manifest } {
  const inputs = new Map<string, Blob>();
  const store = (role: string, { name, content }: InputFile): { name: string; path: string } => {
    const path = ["inputs", role, name]
      .map((part) => part.replace(/[\\/:*?"<>|]|^\./g, "_"))
      .join("/");
    inputs.set(path, content);
    return { name, path };
  };
  const { source } = run.loaded;
  const table = tableSourceOf(run.metadata);
  // The user's own list is the result, so it is always there.
  const further = Object.entries(files.peek()).filter(([role]) => withInputs || role === "ownList");
  const hasAllInputs = withInputs || !(source.taxonomy || (table && !table.isExample));
  const manifest: Manifest = {
    format: "phylodpp workspace",
    version: 1,
    example: hasAllInputs ? source.example : undefined,
    tree: withInputs && !source.example ? store("tree", source) : undefined,
    taxonomy: withInputs && source.taxonomy ? store("taxonomy", source.taxonomy) : undefined,
    table: withInputs && table && !table.isExample ? store("table", table) : undefined,
    exampleTable: table?.isExample,
    files: Object.fromEntries(
      further.flatMap(([role, file]) => (file ? [[role, store(role, file)]] : [])),
    ),
    chosen: Object.keys(chosenSettings()),
    cladeNames: workspace.peek().cladeNames,
    views: viewValues(({ saved }) => saved),
  };
  return { inputs, manifest };
}

export async function writeAll(
  run: Run,
  given: { withInputs: boolean; pictures: Record<string, Blob> },
  onProgress: OnProgress,
): Promise<ExportedFile> {
  const { inputs, manifest } = describeWork(run, given.withInputs);
  const entries = new Map([
    [manifestName, new Blob([`${JSON.stringify(manifest, null, 2)}\n`])],
    ...Object.entries(given.pictures),
    ...inputs,
  ]);
  const others = (await offeredFiles(run)).filter(({ id, lacks }) => !lacks && id !== "settings");
  const wanted = [...others, { id: "settings", fileName: settingsName }];
  const notices: string[] = [];
  for (const [done, { id, fileName }] of wanted.entries()) {
    const file = await writeFile(run, id);
    entries.set(fileName, new Blob([file.bytes as BlobPart]));
    notices.push(...file.notices);
    onProgress((done + 1) / (wanted.length + 1));
  }
  const bytes = await engine.call(
    "zipFiles",
    [...entries.keys()],
    [...entries.values()].map(bytesOf),
  );
  return { bytes, notices };
}
