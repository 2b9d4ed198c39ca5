// What the Sample view has loaded and found. The other views may read it.
import { signal } from "@preact/signals";
import type { Metadata } from "phylodpp";
import { Engine, type Kept } from "../engine/client.js";
import type { LoadedTree } from "./trees.js";

export interface LoadedMetadata {
  name: string;
  /** Absent for the annotations in the tree's own file. */
  content?: Blob;
  table: Kept<Metadata>;
  columns: string[];
  notices: string[];
}

export const engine = new Engine();
export const loaded = signal<LoadedTree | undefined>();
export const metadata = signal<LoadedMetadata | undefined>();
/** The tips of the draw that is shown. */
export const picks = signal<Int32Array | undefined>();
