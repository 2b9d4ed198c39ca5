export {
  type ColumnType,
  columnNotices,
  columnType,
  decimalYears,
  rowsOf,
} from "../formats/metadata.js";
export { type CellMatches, searchCells } from "../formats/summaries.js";
export { type Legend, legendOfColumn, legendOfNumbers } from "./legends.js";
