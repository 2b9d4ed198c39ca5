import { gunzipSync } from "fflate";
import { createTree, type Tree } from "../tree.js";

/** Reads a tree from a file's bytes, gzipped or not, or from its text. */
export async function readTree(content: Uint8Array | string): Promise<Tree> {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const text = bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes) : bytes;
  return createTree((core) => core.readTreeFile(text));
}
