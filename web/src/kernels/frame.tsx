// What the five jobs share: files and settings on one side, findings on the other.

import type { ComponentChildren, VNode } from "preact";
import type { Kernel } from "#api";
import type { Kept } from "../engine/client.js";
import { useAnswer } from "../engine/use-answer.js";
import { task as opening } from "../state/engines.js";
import { Button, FilePicker } from "../ui/buttons.js";
import { download } from "../ui/download.js";
import { Segmented, SelectField } from "../ui/fields.js";
import { Notices, TaskStatus } from "../ui/messages.js";
import { choose, chosenOrigin, isFurther, origin, remove, type Slot, sources } from "./files.js";
import { engine, type Outcome, type TipKernelName, task } from "./work.js";

const slots: Record<Slot, [title: string, wanted: string]> = {
  tree: ["Tree", "Newick or NEXUS"],
  picks: ["Your sample", "Tip names, one a line"],
  traits: ["Table of traits", "A row for each tip"],
  otherTree: ["Second tree", "With the same tip names"],
  profiles: ["Gene profiles", "Genes by tips, 0 for absent"],
  functions: ["Functions", "Columns: gene, function"],
  alignment: ["Alignment", "DNA of the tips, in FASTA"],
  siteClasses: ["Classes", "Columns: site (as site_1), class"],
  trees: ["File of trees", "A posterior or bootstrap, of two trees or more"],
};

function FileSlot({ slot, isOptional }: { slot: Slot; isOptional: boolean }): VNode {
  const [title, wanted] = slots[slot];
  const source = sources.value[slot];
  const take = (event: DragEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    const file = event.dataTransfer?.files[0];
    if (file) void choose(slot, file);
  };
  return (
    <fieldset
      class="file-slot"
      aria-label={title}
      onDragOver={(event): void => event.preventDefault()}
      onDrop={take}
    >
      <div>
        <b>{isOptional ? `${title} (optional)` : title}</b>
        <span class={source ? "" : "muted"}>{source?.name ?? wanted}</span>
      </div>
      {source && origin.value === "own" && isFurther(slot) && (
        <Button kind="quiet" icon="close" label="Remove" onClick={(): void => remove(slot)} />
      )}
      <FilePicker name={slot} onFile={(file): Promise<void> => choose(slot, file)}>
        Choose
      </FilePicker>
    </fieldset>
  );
}

export const setting =
  <Value,>(target: { value: Value }) =>
  (value: Value): void => {
    target.value = value;
  };

interface FrameProps<Result> {
  question: string;
  method: string;
  files: Slot[];
  /** Those of them that the job can do without. */
  optional?: Slot[];
  settings: ComponentChildren;
  outcome: Outcome<Result>;
  children: (result: Result) => ComponentChildren;
}

export function Frame<Result extends { kernel: Kept<Kernel>; notices: readonly string[] }>(
  props: FrameProps<Result>,
): VNode {
  const { result, retry } = props.outcome;
  const { optional = [] } = props;
  const used = useAnswer(() => result && engine.read(result.kernel, "name"), [result?.kernel]);
  const busy = task.activity.value !== undefined || opening.activity.value !== undefined;
  const missing = props.files.filter((slot) => !sources.value[slot] && !optional.includes(slot));
  return (
    <div class="job">
      <header>
        <h1>{props.question}</h1>
        {origin.value === "example" && <span class="badge">Simulated data</span>}
        <p class="muted">{props.method}</p>
      </header>
      <section class="card stack" aria-label="Files and settings">
        <Segmented
          label="Data"
          value={origin.value}
          onChange={setting(chosenOrigin)}
          choices={[
            ["example", "Simulated example"],
            ["own", "My files"],
          ]}
        />
        {props.files.map((slot) => (
          <FileSlot key={slot} slot={slot} isOptional={optional.includes(slot)} />
        ))}
        {origin.value === "own" && (
          <p class="hint">The tree, its table and the picks are shared with Sample.</p>
        )}
        {props.settings}
        {used.value && (
          <p class="hint">
            Kernel used: <code>{used.value.name}</code>
          </p>
        )}
      </section>
      <section class="stack findings" aria-busy={busy}>
        <TaskStatus task={opening} />
        <TaskStatus task={task} />
        {retry && !busy && !task.error.value && (
          <div>
            <Button onClick={retry}>Run again</Button>
          </div>
        )}
        {missing.length > 0 && (
          <p class="card muted">
            Choose or drop a file for:{" "}
            {missing.map((slot) => slots[slot][0].toLowerCase()).join(", ")}.
          </p>
        )}
        {result && <Notices notices={result.notices} />}
        {result && <div class="stack results">{props.children(result)}</div>}
      </section>
    </div>
  );
}

export function TipKernelField({ kernel }: { kernel: { value: TipKernelName } }): VNode {
  return (
    <SelectField
      label="Similarity of tips (kernel)"
      value={kernel.value}
      onChange={setting(kernel)}
      choices={[
        ["auto", "Automatic"],
        ["unrooted", "Branch lengths"],
        ["ancestors", "Shared ancestors"],
        ["normalized", "Shared ancestors, normalized"],
        ["commute", "Commute time"],
        ["diffusion", "Diffusion"],
      ]}
    />
  );
}

export function Panel(props: { title: string; hint?: string; children: ComponentChildren }): VNode {
  return (
    <section class="card stack panel">
      <div>
        <h2>{props.title}</h2>
        {props.hint && <p class="hint">{props.hint}</p>}
      </div>
      {props.children}
    </section>
  );
}

export type Figure = [label: string, value: string];

export function Figures({ verdict, items }: { verdict?: string; items: Figure[] }): VNode {
  return (
    <div class="card stack">
      {verdict && <h2>{verdict}</h2>}
      <dl class="figures">
        {items.map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

export type Offer = [label: string, file: string, make: () => Promise<string | Uint8Array>];

export function Downloads({ offers }: { offers: Offer[] }): VNode {
  const save = async ([, file, make]: Offer): Promise<void> => {
    try {
      download(file, await make());
    } catch (error) {
      task.fail(error);
    }
  };
  return (
    <div class="row">
      {offers.map((offer) => (
        <Button key={offer[1]} icon="download" onClick={(): Promise<void> => save(offer)}>
          {offer[0]}
        </Button>
      ))}
    </div>
  );
}
