export { type PickedSequences, pickSequences, type Sequences } from "./fasta.js";
export { type ExportedFile, type ExportFormat, exportFile, exportFormats } from "./files.js";
export { citation, methodsParagraph } from "./methods.js";
export { migrateSettings } from "./migration.js";
export { type Run, version } from "./run.js";
export {
  compareWithSaved,
  differencesFromSaved,
  readSettings,
  type SavedSettings,
} from "./settings.js";
export { tipTable } from "./tables.js";
export { prunedNewick, prunedNexus } from "./trees.js";
