import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { streamOf } from "../../engine/client.js";
import type { OfferedFile } from "../../engine/functions.js";
import { Task } from "../../engine/task.js";
import { useAnswer } from "../../engine/use-answer.js";
import { figureOf, figurePng, figureSvg } from "../../picture/figure.js";
import type { Look } from "../../picture/look.js";
import { engine } from "../../state/session.js";
import { Button, FilePicker } from "../../ui/buttons.js";
import { Dialog } from "../../ui/dialog.js";
import { download } from "../../ui/download.js";
import { Notices, TaskStatus } from "../../ui/messages.js";
import { drawNumber, type Run, rows } from "../state.js";

const writing = new Task([engine]);

// They describe how the engine chose the tips.
const notForOwnLists = ["methods", "settings"];

function FileList({ run, look }: { run: Run; look: Look }): VNode {
  const [notices, setNotices] = useState<string[]>([]);
  const inputs = { tree: run.loaded.tree, settings: run.settings, metadata: run.metadata?.table };
  const offered = useAnswer(() => engine.call("offeredFiles", inputs), [run]).value ?? [];

  const save = async ({ id, fileName }: OfferedFile, fasta?: File): Promise<void> => {
    const whole = {
      ...inputs,
      result: run.result,
      draw: drawNumber.value,
      sequences: fasta && streamOf(fasta),
    };
    const file = await writing.run(`Writing ${fileName}`, () =>
      engine.call("exportFile", id, whole),
    );
    setNotices(file?.notices ?? []);
    if (file) download(fileName, file.bytes);
  };
  const savePicture = async (kind: "svg" | "png"): Promise<void> => {
    const content = await writing.run("Drawing the picture", async () => {
      const drawing = await figureOf(
        engine,
        run.loaded,
        { ...look, highlight: undefined },
        rows.value,
      );
      return kind === "svg" ? figureSvg(drawing) : figurePng(drawing);
    });
    if (content) download(`picture.${kind}`, content);
  };
  const words = (title: string, hint: string): VNode => (
    <span>
      {title}
      <span class="hint">{hint}</span>
    </span>
  );

  return (
    <>
      <ul>
        {offered
          .filter(
            ({ id, lacks }) =>
              (!lacks || id === "fasta") && !(run.ownList && notForOwnLists.includes(id)),
          )
          .map((file) => (
            <li key={file.id}>
              {file.id === "fasta" ? (
                <FilePicker
                  name="fasta"
                  kind="quiet"
                  icon="file"
                  onFile={(fasta): undefined => void save(file, fasta)}
                >
                  {words(file.title, "Choose your FASTA file to cut down")}
                </FilePicker>
              ) : (
                <Button kind="quiet" icon="download" onClick={(): undefined => void save(file)}>
                  {words(file.title, file.fileName)}
                </Button>
              )}
            </li>
          ))}
        {(["svg", "png"] as const).map((kind) => (
          <li key={kind}>
            <Button kind="quiet" icon="download" onClick={(): undefined => void savePicture(kind)}>
              {words(`The picture, as ${kind.toUpperCase()}`, `picture.${kind}`)}
            </Button>
          </li>
        ))}
      </ul>
      <TaskStatus task={writing} />
      <Notices notices={notices} />
    </>
  );
}

export function Downloads(props: { run: Run; look: Look }): VNode {
  const [isOpen, setOpen] = useState(false);
  const open = (): void => {
    writing.error.value = undefined;
    setOpen(true);
  };
  return (
    <>
      <Button icon="download" onClick={open}>
        Download
      </Button>
      {isOpen && (
        <Dialog
          title="Files for the next step"
          class="downloads"
          onClose={(): void => setOpen(false)}
        >
          <FileList {...props} />
        </Dialog>
      )}
    </>
  );
}
