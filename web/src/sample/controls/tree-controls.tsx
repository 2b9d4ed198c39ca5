import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type ExampleId, examples, isExample } from "../../examples/index.js";
import { reopen, widen } from "../../state/clade.js";
import { openFiles } from "../../state/dropped.js";
import { openExample } from "../../state/opening.js";
import type { LoadedTree } from "../../state/trees.js";
import { awaited, stopWaiting } from "../../state/waiting.js";
import { files, loaded, setFile, workspace } from "../../state/workspace.js";
import { Button, FilePicker } from "../../ui/buttons.js";
import { Dialog } from "../../ui/dialog.js";
import { ActionMenu, Field, TextField } from "../../ui/fields.js";
import { counted, formatCount } from "../../ui/format.js";

const openAsTree = (chosen: File[]): Promise<boolean> => openFiles(chosen, { asTree: true });

function PasteButton(): VNode {
  const [isOpen, setOpen] = useState(false);
  const [text, setText] = useState("");
  const use = (): void => {
    setOpen(false);
    void openAsTree([new File([text], "Pasted text")]);
  };
  return (
    <>
      <Button onClick={(): void => setOpen(true)}>Paste</Button>
      {isOpen && (
        <Dialog title="Paste a tree, sequences or species" onClose={(): void => setOpen(false)}>
          <TextField
            label="Text"
            placeholder="((A:1,B:2):1,(C:2,D:1):3);"
            rows={10}
            autofocus
            value={text}
            onChange={setText}
          />
          <div class="row">
            <Button kind="primary" disabled={text.trim() === ""} onClick={use}>
              Use this text
            </Button>
          </div>
        </Dialog>
      )}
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

function TreeFacts({ source, summary, rootName }: LoadedTree): VNode {
  const { tree = 1, clade } = source.options ?? {};
  return (
    <>
      <div class="loaded-file">
        <strong>{clade ? `${rootName || "A clade"} in ${source.name}` : source.name}</strong>
        <p class="hint">
          {counted(summary.tips, "tip")}, {summary.usableLengths ? "with" : "no"} branch lengths
        </p>
        {source.example && <p class="hint">Example: {examples[source.example].credit}</p>}
        {source.example && !clade && <p class="hint point">{examples[source.example].point}</p>}
      </div>
      {clade && <Button onClick={widen}>Use the whole tree</Button>}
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

function HeldFile(props: { name: string; hint: string; onRemove: () => void }): VNode {
  return (
    <div class="loaded-file held-file">
      <p>
        <strong>{props.name}</strong> <span class="hint">{props.hint}</span>
      </p>
      <Button kind="quiet" icon="close" label={`Remove ${props.name}`} onClick={props.onRemove} />
    </div>
  );
}

const roles = { taxonomy: "places species", sequences: "holds the tips’ sequences" };

/** The inputs that no other control shows. */
function HeldFiles(): VNode {
  return (
    <>
      {Object.entries(roles).map(([role, hint]) => {
        const file = files.value[role];
        return (
          file && (
            <HeldFile
              key={role}
              name={file.name}
              hint={hint}
              onRemove={(): void => setFile(role, undefined)}
            />
          )
        );
      })}
      {workspace.value.waiting.map((file) => (
        <HeldFile
          key={file.name}
          name={file.name}
          hint={`waits for ${awaited[file.kind]}`}
          onRemove={(): void => stopWaiting(file)}
        />
      ))}
    </>
  );
}

export function TreeControls(): VNode {
  return (
    <div class="stack tight">
      <div class="row grow-first">
        <FilePicker name="tree" icon="file" onFiles={openAsTree}>
          Open your files
        </FilePicker>
        <PasteButton />
      </div>
      <ExampleMenu />
      {loaded.value ? (
        <TreeFacts {...loaded.value} />
      ) : (
        <div class="loaded-file muted">No tree yet</div>
      )}
      <HeldFiles />
    </div>
  );
}
