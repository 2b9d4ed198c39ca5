import type { Metadata } from "../formats/metadata.js";
import type { Picks, SampleResult, SampleSettings } from "../sampling/types.js";
import type { Tree } from "../tree.js";
import type { Sequences } from "./fasta.js";

/** A sample and what it was made from. */
export interface Run {
  tree: Tree;
  settings: SampleSettings;
  result: SampleResult<Picks>;
  /** Default: the tree file's own annotations. */
  metadata?: Metadata;
  /** A FASTA file. A stream can be read only once. */
  sequences?: Sequences;
  /** The draw for the files that hold one sample, from 0. Default: the first. */
  draw?: number;
}

/** The release, as methods paragraphs and settings files give it. */
export const version = "0.2.0";
