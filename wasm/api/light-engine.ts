// Apart from the API's index, so that other people's bundles hold only one engine.
import { loadEngineWith } from "./engine.js";

/** For the page and the command line, where no kernel method or lesson will run: it loads sooner. */
export function useLightEngine(): void {
  loadEngineWith(() => import("#light-engine"));
}
