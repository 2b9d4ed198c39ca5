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

/** A word of the invitation, which opens an example of what it names. */
function ExampleWord({ id, children }: { id: ExampleId; children: string }): VNode {
  if (!isExample(id)) return <span>{children}</span>;
  return (
    <button
      type="button"
      class="bare"
      title={`An example: ${examples[id].detail}`}
      onClick={(): Promise<boolean> => openExample(id)}
    >
      {children}
    </button>
  );
}

export function Invitation(): VNode {
  return (
    <div>
      <h1>Pick diverse tips from a tree</h1>
      <p class="invitation">
        Drop in <ExampleWord id="oversampled">a tree</ExampleWord>,{" "}
        <ExampleWord id="sequences">sequences</ExampleWord> or{" "}
        <ExampleWord id="species">species</ExampleWord>.
      </p>
    </div>
  );
}

function TreeNumber({ summary: { trees, joinsSubtrees }, choice }: LoadedTree): VNode {
  const choose = (input: HTMLInputElement): Promise<boolean> =>
    reopen({ tree: input.value === "" ? undefined : input.valueAsNumber });
  return (
    <Field label={`Which of the ${formatCount(trees)} trees`}>
      {(linked): VNode => (
        <input
          {...linked}
          type="number"
          min={1}
          max={trees}
          placeholder="all, joined"
          value={joinsSubtrees ? "" : choice.tree}
          onChange={(event): Promise<boolean> => choose(event.currentTarget)}
        />
      )}
    </Field>
  );
}

/** A FASTA file can be read for its sequences, or for the species that its headers name. */
function OtherReading({ source, summary: { origin } }: LoadedTree): VNode | null {
  if (source.example || !["fasta", "a2m", "a3m"].includes(origin?.recordsEnding ?? "")) return null;
  const isSequences = origin?.kind === "sequences";
  return (
    <Button onClick={(): Promise<boolean> => reopen({ from: isSequences ? "species" : undefined })}>
      {isSequences ? "Use the species in the headers" : "Use the sequences"}
    </Button>
  );
}

function TreeFacts(tree: LoadedTree): VNode {
  const { source, summary, rootName } = tree;
  const isClade = source.options?.clade !== undefined;
  const example = source.example && examples[source.example];
  const lengths = summary.usableLengths ? "with" : "no";
  return (
    <>
      <div class="loaded-file">
        <strong>{isClade ? `${rootName || "A clade"} in ${source.name}` : source.name}</strong>
        <p class="hint">
          {summary.origin && !isClade
            ? summary.origin.title
            : `${counted(summary.tips, "tip")}, ${lengths} branch lengths`}
        </p>
        {example && <p class="hint">Example: {example.credit}</p>}
        {example && !isClade && <p class="hint point">{example.point}</p>}
      </div>
      {isClade && <Button onClick={widen}>Use the whole tree</Button>}
      {summary.trees > 1 && <TreeNumber {...tree} />}
      <OtherReading {...tree} />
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
