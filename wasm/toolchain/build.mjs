// `npm run build`: the engine, API and command line go to lib/, and the site to dist/.
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { buildTarget } from "./cmake.mjs";
import { writeLicences } from "./licences.mjs";
import { writeOptionTable } from "./option-table.mjs";
import { projectRoot, runPackaged } from "./shell.mjs";
import { runSteps } from "./steps.mjs";

await runSteps({
  engine: () => buildTarget("wasm", "engine"),
  api: async () => {
    await writeOptionTable();
    runPackaged("tsc", ["-p", "wasm"]);
  },
  cli: () => {
    runPackaged("vite", ["build", "wasm/cli"]);
    chmodSync(join(projectRoot, "lib/cli/main.js"), 0o755);
  },
  site: () => runPackaged("vite", ["build", "web"]),
  licences: writeLicences,
});
