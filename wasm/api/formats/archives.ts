// The files in a zip or tar archive.
import { InputError } from "../errors.js";
import { decompressed } from "./compression.js";
import { archiveOf, compressionOf } from "./containers.js";
import {
  collect,
  drain,
  itemsOf,
  leftOpen,
  type Opened,
  open,
  orDamaged,
  type Pieces,
  piecesOf,
  streamOf,
} from "./pieces.js";
import { inQuotesWhole, listed } from "./wording.js";

export interface Member {
  /** With its folders. */
  name: string;
  modified?: Date;
  /** To be read or passed over before the next member is taken. */
  pieces: Pieces;
}

type Members = AsyncGenerator<Member, void>;

/** With zip.js, since fflate does not compare checksums. */
async function* zipMembers(packed: Pieces): Members {
  const { ZipReader, Uint8ArrayReader } = await import("@zip.js/zip.js/lib/zip-core-custom.js");
  const options = { useWebWorkers: false, checkCrc32: true };
  const zip = new ZipReader(new Uint8ArrayReader(await collect(packed)), options);
  for await (const entry of orDamaged("zip", zip.getEntriesGenerator())) {
    if (entry.directory) continue;
    if (entry.encrypted) {
      throw new InputError("The zip file has a password. Unpack it first.", "unreadable-file");
    }
    const unpack = async function* (): Pieces {
      const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
      const written = entry.getData(writable, { preventClose: true }).then(
        () => writable.close(),
        (error: unknown) => writable.abort(error),
      );
      // It fails only where the reader has stopped early, and so has no use for the error.
      written.catch(() => {});
      yield* itemsOf(readable);
    };
    yield { name: entry.filename, modified: entry.lastModDate, pieces: orDamaged("zip", unpack()) };
  }
}

async function* tarMembers(packed: Pieces): Members {
  const { createTarDecoder } = await import("modern-tar");
  const entries = streamOf(packed).pipeThrough(createTarDecoder({ strict: true }));
  for await (const { header, body } of orDamaged("tar", itemsOf(entries))) {
    const pieces = orDamaged("tar", itemsOf(body));
    if (header.type === "file") {
      yield { name: header.name, modified: header.mtime, pieces: leftOpen(pieces) };
    }
    // Cancelling a body would make the library lose the next one.
    await drain(pieces);
  }
}

/** The files of a zip or tar archive, compressed or not, in its order. None for any other file. */
export async function* members(source: string | Uint8Array | ReadableStream<Uint8Array>): Members {
  const { start, pieces } = await decompressed(await open(piecesOf(source)));
  const kind = archiveOf(start);
  if (kind) yield* kind === "zip" ? zipMembers(pieces) : tarMembers(pieces);
}

/** What archives hold beside their data: hidden files, macOS's forks, and notes for the reader. */
const besideTheData =
  /(^|\/)(__MACOSX\/.*|\.[^/]*|(readme|licen[cs]e|md5sums?|checksums?)(\.\w+)?|.*\.md5|thumbs\.db)$/i;

/** The one file of data among `all`. That there is no other is known only at its end. */
async function* soleMember(all: AsyncIterable<Member> | Member[]): Pieces {
  const names: string[] = [];
  for await (const { name, pieces } of all) {
    if (besideTheData.test(name)) continue;
    if (names.push(name) === 1) yield* pieces;
  }
  if (names.length !== 1) refuseChoice(names);
}

function refuseChoice(names: string[]): never {
  if (names.length === 0) throw new InputError("The archive holds no file of data.", "empty-file");
  throw new InputError(
    `The archive holds several files: ${listed(names.map(inQuotesWhole), 12)}. ` +
      "Unpack it, and give the one that you mean.",
    "several-files",
    { files: names.length },
  );
}

async function zipContent(packed: Pieces): Promise<Pieces> {
  const all: Member[] = [];
  for await (const member of zipMembers(packed)) all.push(member);
  const has = (pattern: RegExp): boolean => all.some(({ name }) => pattern.test(name));
  if (has(/^xl\/workbook\.xml$/)) return (await import("./workbook.js")).sheetAsText(all);
  if (has(/^(\[Content_Types]\.xml|mimetype|Index\/Document\.iwa)$/)) {
    const advice = "Save it as .xlsx, CSV or plain text.";
    throw new InputError(`This is an office program's document. ${advice}`, "unreadable-file");
  }
  // A QIIME 2 artifact keeps its data in one folder, beside the record of how it was made.
  const inArtifact = has(/^[\da-f-]+\/metadata\.yaml$/) ? /^[\da-f-]+\/data\// : /^/;
  const data = all.filter(({ name }) => inArtifact.test(name) && !besideTheData.test(name));
  return data.length === 1 ? soleMember(data) : refuseChoice(data.map(({ name }) => name));
}

/** Allows a gzipped file in a tar.gz, and stops at an archive that holds itself. */
const mostLayers = 4;

/** What a file holds, with all compression undone and any archive opened. */
export async function unpacked(packed: Opened): Promise<Opened> {
  let file = packed;
  let xzLayers = 0;
  for (let layer = 0; layer <= mostLayers; layer += 1) {
    // The xz library unpacks one file at a time, so the inner would wait for the outer for ever.
    if (compressionOf(file.start) === "xz" && ++xzLayers > 1) break;
    const kind = archiveOf(file.start);
    const inner = kind
      ? await open(
          kind === "zip" ? await zipContent(file.pieces) : soleMember(tarMembers(file.pieces)),
        )
      : await decompressed(file);
    if (inner === file) return file;
    file = inner;
  }
  await file.pieces.next();
  await file.pieces.return();
  throw new InputError(
    "The file is packed several times over. Unpack it first.",
    "unreadable-file",
  );
}
