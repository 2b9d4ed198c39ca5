import { InputError } from "#api";

export interface InputFile {
  /** The file's name, or an example's title. */
  name: string;
  /** In the browser's memory, so that it can be read again at any time. */
  content: Blob;
}

const pieceSize = 2 ** 26;

/** A copy, since the browser refuses to read a file again once it has changed on disk. */
export async function copyOf(file: File): Promise<InputFile> {
  const pieces: Blob[] = [];
  try {
    // One read at least, since a folder may claim to be an empty file.
    do {
      const start = pieces.length * pieceSize;
      const piece = file.size > pieceSize ? file.slice(start, start + pieceSize) : file;
      pieces.push(new Blob([await piece.arrayBuffer()]));
    } while (pieces.length * pieceSize < file.size);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    const fault = "The browser cannot read this. If it is a folder, open the files in it.";
    throw new InputError(fault, "unreadable-file").inFile(file.name);
  }
  return { name: file.name, content: new Blob(pieces) };
}

/** Puts the file's name in front of what is wrong with it. */
export function inFile<Value>(
  { name }: Partial<InputFile> & Pick<InputFile, "name">,
  reading: Promise<Value>,
): Promise<Value> {
  return reading.catch((error: unknown) => {
    throw error instanceof InputError ? error.inFile(name) : error;
  });
}
