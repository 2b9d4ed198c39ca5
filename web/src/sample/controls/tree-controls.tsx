import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { type ExampleId, examples, isExample } from "../../examples/index.js";
import { openExample, openFile, reopen } from "../../state/opening.js";
import { loaded } from "../../state/session.js";
import type { LoadedTree } from "../../state/trees.js";
import { Button, FilePicker } from "../../ui/buttons.js";
import { ActionMenu, Field, TextField } from "../../ui/fields.js";
import { counted, formatCount } from "../../ui/format.js";

function PasteButton(): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [text, setText] = useState("");
  const use = (): void => {
    dialog.current?.close();
    void openFile(new File([text], "Pasted tree"));
  };
  return (
    <>
      <Button onClick={(): void => dialog.current?.showModal()}>Paste</Button>
      <dialog ref={dialog} aria-label="Paste a tree">
        <div class="stack">
          <TextField
            label="Tree text"
            placeholder="((A:1,B:2):1,(C:2,D:1):3);"
            rows={10}
            value={text}
            onChange={setText}
          />
          <div class="row">
            <Button kind="primary" disabled={text.trim() === ""} onClick={use}>
              Use this tree
            </Button>
            <Button onClick={(): void => dialog.current?.close()}>Close</Button>
          </div>
        </div>
      </dialog>
    </>
  );
}

function ExampleMenu(): VNode {
  const choices = Object.entries(examples)
    .filter(([id]) => isExample(id))
    .map(([id, { title, detail }]) => [id as ExampleId, `${title} (${detail})`] as const);
  return (
    <ActionMenu label="Examples" prompt="Try an example" choices={choices} onPick={openExample} />
  );
}

function TreeFacts({ source, summary }: LoadedTree): VNode {
  const { tree = 1, clade } = source.options ?? {};
  return (
    <>
      <div class="loaded-file">
        <strong>{clade ? `${clade} in ${source.name}` : source.name}</strong>
        <p class="hint">
          {counted(summary.tips, "tip")}, {summary.usableLengths ? "with" : "no"} branch lengths
        </p>
        {source.example && <p class="hint">Example: {examples[source.example].credit}</p>}
      </div>
      {clade && (
        <Button onClick={(): Promise<boolean> => reopen({ clade: undefined })}>
          Use the whole tree
        </Button>
      )}
      {summary.trees > 1 && (
        <Field label={`Which of the ${formatCount(summary.trees)} trees`}>
          {(linked): VNode => (
            <input
              {...linked}
              type="number"
              min={1}
              max={summary.trees}
              value={tree}
              onChange={(event): Promise<boolean> =>
                reopen({ tree: event.currentTarget.valueAsNumber })
              }
            />
          )}
        </Field>
      )}
    </>
  );
}

export function TreeControls(): VNode {
  return (
    <div class="stack tight">
      {loaded.value ? (
        <TreeFacts {...loaded.value} />
      ) : (
        <div class="loaded-file muted">No tree yet</div>
      )}
      <div class="row grow-first">
        <FilePicker name="tree" icon="file" onFile={openFile}>
          Open your tree
        </FilePicker>
        <PasteButton />
      </div>
      <ExampleMenu />
      <p class="hint drop-hint">You can also drop a file anywhere.</p>
    </div>
  );
}
