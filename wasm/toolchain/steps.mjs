// Runs a script's steps: all of them, or those named on its command line.
import { installPackages } from "./install.mjs";
import { stop } from "./shell.mjs";

/**
 * @param {Record<string, () => unknown>} steps
 * @returns {Promise<void>}
 */
export async function runSteps(steps) {
  const named = process.argv.slice(2);
  const unknown = named.find((name) => !(name in steps));
  if (unknown) stop(`No step is called ${unknown}. The steps: ${Object.keys(steps).join(", ")}.`);
  installPackages();
  for (const [name, step] of Object.entries(steps)) {
    if (named.length > 0 && !named.includes(name)) continue;
    console.error(`== ${name}`);
    await step();
  }
}
