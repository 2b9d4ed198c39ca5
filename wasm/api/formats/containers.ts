// Telling by its first bytes what a file is packed in.

const textAt = (bytes: Uint8Array, at: number, size: number): string =>
  String.fromCharCode(...bytes.subarray(at, at + size));

export function startsWith(bytes: Uint8Array, signature: string): boolean {
  return textAt(bytes, 0, signature.length) === signature;
}

export type Compression = "gzip" | "xz" | "zstd" | "bzip2";

export const xzSignature = "\xfd7zXZ\0";

export function compressionOf(start: Uint8Array): Compression | undefined {
  if (startsWith(start, "\x1f\x8b")) return "gzip";
  if (startsWith(start, xzSignature) && !unreadableKind(start)) return "xz";
  // pzstd starts with a frame that is to be skipped.
  if (startsWith(start, "\x28\xb5\x2f\xfd") || startsWith(start, "P*M\x18")) return "zstd";
  return /^BZh[1-9](1AY&SY|.rE8P)/.test(textAt(start, 0, 10)) ? "bzip2" : undefined;
}

export function archiveOf(start: Uint8Array): "zip" | "tar" | undefined {
  if (startsWith(start, "PK\x03\x04") || startsWith(start, "PK\x05\x06")) return "zip";
  return ["ustar\0", "ustar  \0"].some((mark) => textAt(start, 257, mark.length) === mark)
    ? "tar"
    : undefined;
}

export const isPacked = (start: Uint8Array): boolean =>
  (compressionOf(start) ?? archiveOf(start)) !== undefined;

const unreadable: [signature: string, what: string][] = [
  ["\xd0\xcf\x11\xe0", "an old or locked Excel or Word file. Save it as .xlsx, CSV or plain text"],
  ["{\\rtf", "rich text (RTF). Save it as plain text"],
  ["%PDF-", "a PDF. Give the data as text"],
  ["\x89HDF", "HDF5, as BIOM tables are. Turn it into text with biom convert --to-tsv"],
  [`${xzSignature}\0\n`, "packed by xz with a SHA-256 checksum. Unpack it first"],
  ["7z\xbc\xaf", "a 7-Zip archive. Unpack it first"],
  ["Rar!\x1a", "a RAR archive. Unpack it first"],
];

/** For a kind of file that cannot be read: what it is, and what to do. */
export function unreadableKind(start: Uint8Array): string | undefined {
  return unreadable.find(([signature]) => startsWith(start, signature))?.[1];
}
