// What the Sample view has loaded and found. The other views may read it.
import { signal } from "@preact/signals";
import type { SampleRequest, SampleResult } from "phylodpp";
import { Engine, type Kept } from "../engine/client.js";
import type { LoadedTree } from "./trees.js";

export interface LoadedMetadata {
  name: string;
  table: Kept<NonNullable<SampleRequest["metadata"]>>;
  columns: string[];
  notices: string[];
}

export const engine = new Engine();
export const loaded = signal<LoadedTree | undefined>();
export const metadata = signal<LoadedMetadata | undefined>();
export const result = signal<SampleResult | undefined>();
