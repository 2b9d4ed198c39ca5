// Choosing a column of a table whose columns are known only once it is read.
import { type Signal, signal } from "@preact/signals";
import type { VNode } from "preact";
import { type ColumnSummary, InputError, type Metadata, type Table } from "#api";
import type { Kept } from "../engine/client.js";
import { SelectField } from "../ui/fields.js";
import { setting } from "./frame.js";
import { engine, jobSetting } from "./work.js";

export class ColumnChoice {
  private readonly offered = signal<ColumnSummary[]>([]);
  readonly wanted: Signal<string>;

  /** Until the user chooses, a column that `suits` is taken: the first with the fewest classes. */
  constructor(
    name: string,
    private readonly suits: (column: ColumnSummary) => boolean,
  ) {
    this.wanted = jobSetting(name, "");
  }

  get current(): ColumnSummary | undefined {
    const columns = this.offered.value;
    return (
      columns.find(({ name }) => name === this.wanted.value) ?? this.suited(columns) ?? columns[0]
    );
  }

  private suited(columns: ColumnSummary[]): ColumnSummary | undefined {
    const classesOf = ({ measurement, distinct }: ColumnSummary): number =>
      measurement ? 0 : distinct;
    return columns.filter(this.suits).sort((a, b) => classesOf(a) - classesOf(b))[0];
  }

  async from(table: Kept<Metadata> | Kept<Table>): Promise<ColumnSummary> {
    this.offered.value = await engine.call("summarizeColumns", table);
    if (!this.current) throw new InputError("The table has no column but its names.");
    return this.current;
  }

  field(label: string): VNode | undefined {
    const choices = this.offered.value.map(({ name }) => [name, name] as const);
    return (
      this.current && (
        <SelectField
          label={label}
          value={this.current.name}
          choices={choices}
          onChange={setting(this.wanted)}
        />
      )
    );
  }
}
