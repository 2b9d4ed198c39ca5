// The columns that the view offers: the table's and the tree's, and those computed from the settings.
import { computed, effect, signal } from "@preact/signals";
import { type ColumnSummary, InputError, type Metadata } from "#api";
import { Cancelled, type Kept } from "../engine/client.js";
import { engine, task } from "../state/engines.js";
import { lasting } from "../state/lasting.js";
import { loaded, metadata, settings } from "../state/workspace.js";

export interface Columns {
  table: Kept<Metadata>;
  columns: string[];
  types: Map<string, ColumnSummary["type"]>;
}

/** Whether the user has asked for the distinctiveness scores. A column of risks brings them too. */
export const wantsScores = lasting("sample.wantsScores", false, { perTree: true, saved: true });

const held = signal<Columns | undefined>();
/** Undefined while there are none. */
export const columns = computed(() => held.value);

// As text, so that other changes of the settings compute nothing again.
const recipe = computed(() => {
  const { nameFields, risk, lengths } = settings.value;
  const scores = [
    ...(wantsScores.value || risk ? ["fairProportion"] : []),
    ...(risk ? ["EDGE", "EDGE2"] : []),
  ];
  return JSON.stringify([
    { nameFields, risk, lengths: scores.length > 0 ? lengths : undefined },
    scores,
  ]);
});

effect(() => {
  const tree = loaded.value?.tree;
  const table = metadata.value?.table;
  const [given, scores] = JSON.parse(recipe.value);
  let isWanted = true;
  let kept: Kept<Metadata> | undefined;
  const make = async (request: object, also: string[]): Promise<void> => {
    if (!tree) return;
    kept = await engine.keep("withComputedColumns", tree, { ...request, metadata: table }, also);
    const summaries = await engine.call("summarizeColumns", kept);
    if (!isWanted) return engine.release(kept);
    if (summaries.length === 0) return;
    const types = new Map(summaries.map(({ name, type }) => [name, type]));
    held.value = { table: kept, columns: [...types.keys()], types };
  };
  const attempt = (request: object, also: string[]): Promise<void> =>
    make(request, also).catch((error) => {
      if (!isWanted) return undefined;
      if (error instanceof Cancelled) return attempt(request, also);
      // The run reports a faulty setting. Meanwhile the table's own columns stay on offer.
      const isPlain = also.length === 0 && Object.keys(request).length === 0;
      return isPlain || !(error instanceof InputError) ? task.fail(error) : attempt({}, []);
    });
  void attempt(given, scores);
  return (): void => {
    isWanted = false;
    held.value = undefined;
    if (kept) engine.release(kept);
  };
});
