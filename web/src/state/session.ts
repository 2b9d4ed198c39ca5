// The old name of the workspace. It goes once nothing imports it.
export { engine } from "./engines.js";
export { type LoadedMetadata, loaded, metadata, picks } from "./workspace.js";
