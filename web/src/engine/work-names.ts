// The two files in a zip from "Download all" that restore the work.
export const manifestName = "workspace.phylodpp.json";
export const settingsName = "settings.phylodpp.json";
