// What a worker offers: the whole API, and the parts of it that need reshaping to be sent.
import { type ExportFormat, exportFormats, type Run } from "#api";

export * from "#api";
export * from "./analyses.js";
export * from "./carry.js";
export * from "./own-list.js";
export * from "./picture.js";
export * from "./recognise.js";
export * from "./work-zip.js";

export interface OfferedFile extends Pick<ExportFormat, "id" | "title" | "fileName"> {
  lacks?: string;
}

export function offeredFiles(run: Omit<Run, "result">): OfferedFile[] {
  const ending = run.tree.origin?.recordsEnding;
  // Records in FASTA are already offered as the picks' sequences.
  const formats = exportFormats.filter(({ id }) => id !== "records" || ending !== "fasta");
  return formats.map(({ id, title, fileName, lacks }) => ({
    id,
    title,
    fileName: id === "records" ? `picks.${ending}` : fileName,
    lacks: lacks?.(run),
  }));
}
