// Numbers as spreadsheets in any country write them.
import { InputError } from "../errors.js";
import { inQuotes } from "./wording.js";

const missing = /^(|na|n\/a|#n\/a|nan|null|none|\?|-|\.)$/i;
/** The common case, which has one reading. */
const plainDecimal = /^-?\d{1,15}\.(\d{1,2}|\d{4,})$/;
const withPoint = /^[+-]?(\d+\.?\d*|\.\d+|[1-9]\d{0,2}([, ']\d{3})+(\.\d*)?)(e[+-]?\d+)?$/i;

/** NaN unless `text` is a number with a decimal point, its thousands perhaps grouped. */
function readWithPoint(text: string): number {
  return withPoint.test(text) ? Number(text.replace(/[, ']/g, "")) : Number.NaN;
}

function readWithComma(text: string): number {
  return readWithPoint(text.replace(/[.,]/g, (mark) => (mark === "." ? "," : ".")));
}

const tidy = (cell: string): string =>
  cell.trim().replace("\u2212", "-").replace(/\s/g, " ").replaceAll("\u2019", "'");

export function looksNumeric(cell: string): boolean {
  return !Number.isNaN(readWithPoint(tidy(cell))) || !Number.isNaN(readWithComma(tidy(cell)));
}

/**
 * The numbers of one column or table, NaN where a cell is empty or NA. What "1,234" means is
 * settled by the other cells, or refused. `placeOf` names a cell for messages.
 */
export function parseNumbers(
  cells: readonly string[],
  placeOf: (cell: number) => string,
): Float64Array {
  const refuse = (at: number, fault: string): never => {
    throw new InputError(`${placeOf(at)}: ${inQuotes(cells[at] ?? "")} ${fault}.`);
  };
  const twoReadings: number[] = [];
  let sawPoint = false;
  let sawComma = false;
  const numbers = new Float64Array(cells.length).map((_, at) => {
    const cell = cells[at] as string;
    if (/^\d{1,15}$/.test(cell)) return Number(cell);
    if (plainDecimal.test(cell)) {
      sawPoint = true;
      return Number(cell);
    }
    const text = tidy(cell);
    if (missing.test(text)) return Number.NaN;
    const [point, comma] = [readWithPoint(text), readWithComma(text)];
    const number = Number.isNaN(point) ? comma : point;
    if (!Number.isFinite(number)) refuse(at, "is not a number");
    if (Number.isNaN(point)) sawComma = true;
    else if (Number.isNaN(comma)) sawPoint = true;
    else if (point !== comma) twoReadings.push(at);
    return number;
  });
  for (const at of twoReadings) {
    const text = tidy(cells[at] ?? "");
    if (text.includes(",") ? sawPoint === sawComma : sawComma) {
      const readings = `${readWithPoint(text)} or ${readWithComma(text)}`;
      refuse(at, `could be ${readings}. Write decimal points, and no thousands separators`);
    }
    if (sawComma) numbers[at] = readWithComma(text);
  }
  return numbers;
}
