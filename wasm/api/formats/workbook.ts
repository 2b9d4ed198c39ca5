// An Excel workbook (.xlsx), as the tab-separated text that the table readers take.
import { zipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { InputError } from "../errors.js";
import type { Member } from "./archives.js";
import { checkSize, collect, damaged, type Pieces } from "./pieces.js";
import { inQuotes, listed } from "./wording.js";

/** Each part becomes one string, and JavaScript engines refuse strings that are much longer. */
const mostXmlBytes = 5e8;

/**
 * The library would inflate large parts in workers of its own, which the page forbids, and without
 * a limit. So it gets the parts in a zip that is not compressed.
 */
async function storedZip(parts: readonly Member[]): Promise<Uint8Array> {
  const files = new Map<string, Uint8Array>();
  let size = 0;
  for (const { name, pieces } of parts.filter(({ name }) => /\.(xml|rels)$/.test(name))) {
    const bytes = await collect(pieces, mostXmlBytes);
    size += bytes.length;
    checkSize(size, mostXmlBytes);
    files.set(name, bytes);
  }
  return zipSync(Object.fromEntries(files), { level: 0 });
}

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toJSON()?.replace(/(T00:00:00)?\.\d+Z$/, "") ?? "";
  const text = typeof cell === "boolean" ? String(cell).toUpperCase() : String(cell ?? "");
  return /["\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** The one sheet that has cells. Its row numbers are the text's line numbers. */
export async function* sheetAsText(parts: readonly Member[]): Pieces {
  const zip = await storedZip(parts);
  const all = await readWorkbook(zip.buffer as ArrayBuffer, { trim: false }).catch(() => {
    throw damaged("Excel");
  });
  const sheets = all.filter(({ data }) => data.length > 0);
  if (sheets.length > 1) {
    const names = listed(sheets.map(({ sheet }) => inQuotes(sheet)));
    throw new InputError(
      `The workbook has several sheets with data: ${names}. Save the one that you mean as "CSV UTF-8".`,
      "several-sheets",
    );
  }
  const lines = (sheets[0]?.data ?? []).map((row) => `${row.map(cellText).join("\t")}\n`);
  yield new TextEncoder().encode(lines.join(""));
}
