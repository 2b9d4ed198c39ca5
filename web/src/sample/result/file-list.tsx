import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ExportedFile } from "#api";
import type { OfferedFile } from "../../engine/functions.js";
import { Task } from "../../engine/task.js";
import { useAnswer } from "../../engine/use-answer.js";
import { figureOf, figurePng, figureSvg } from "../../picture/figure.js";
import type { Look } from "../../picture/look.js";
import { engine } from "../../state/engines.js";
import { markZipped } from "../../state/keeping.js";
import { lasting } from "../../state/lasting.js";
import { offeredFiles, writeAll, writeFile } from "../../state/saving.js";
import { files, type Run } from "../../state/workspace.js";
import { Button, FilePicker } from "../../ui/buttons.js";
import { download } from "../../ui/download.js";
import { Checkbox } from "../../ui/fields.js";
import { Message, Notices, TaskStatus } from "../../ui/messages.js";
import { rows } from "./view.js";

const writing = new Task([engine]);
const withInputs = lasting("downloads.withInputs", true);

const pictureKinds = ["svg", "png"] as const;

async function pictureOf(run: Run, look: Look, kind: "svg" | "png"): Promise<Blob> {
  const drawing = await figureOf(engine, run.loaded, { ...look, highlight: undefined }, rows.value);
  return new Blob([kind === "svg" ? figureSvg(drawing) : await figurePng(drawing)]);
}

function Words({ title, hint }: { title: string; hint: string }): VNode {
  return (
    <span>
      {title}
      <span class="hint">{hint}</span>
    </span>
  );
}

export function FileList({ run, look }: { run: Run; look: Look }): VNode {
  const [notices, setNotices] = useState<string[]>([]);
  const offered = useAnswer(() => offeredFiles(run), [run, files.value]);

  useEffect(() => (): void => writing.dismiss(), []);

  const hand = (fileName: string, file: ExportedFile | undefined): void => {
    setNotices(file?.notices ?? []);
    if (file) download(fileName, file.bytes);
  };
  const save = async ({ id, fileName }: OfferedFile, fasta?: File): Promise<void> =>
    hand(fileName, await writing.run(`Writing ${fileName}`, () => writeFile(run, id, fasta)));
  const savePicture = async (kind: "svg" | "png"): Promise<void> => {
    const content = await writing.run("Drawing the picture", () => pictureOf(run, look, kind));
    if (content) download(`picture.${kind}`, content);
  };
  const saveAll = async (): Promise<void> => {
    const given = { withInputs: withInputs.value, pictures: {} as Record<string, Blob> };
    const zip = await writing.run("Writing the zip", async (onProgress) => {
      for (const kind of pictureKinds)
        given.pictures[`picture.${kind}`] = await pictureOf(run, look, kind);
      return writeAll(run, given, onProgress);
    });
    hand("phylodpp.zip", zip);
    if (zip && given.withInputs) markZipped();
  };
  const setWithInputs = (isOn: boolean): void => {
    withInputs.value = isOn;
  };

  return (
    <>
      <div class="download-all">
        <Button kind="primary" icon="download" onClick={saveAll}>
          Download all
        </Button>
        <Checkbox
          label="With the files that I opened"
          value={withInputs.value}
          onChange={setWithInputs}
        />
        <p class="hint">One zip. Drop it on this page to go on where you stopped.</p>
      </div>
      <TaskStatus task={writing} />
      <Notices notices={notices} />
      {offered.error && <Message kind="error">{offered.error}</Message>}
      <ul>
        {offered.value
          ?.filter(({ id, lacks }) => !lacks || id === "fasta")
          .map((file) => (
            <li key={file.id}>
              {file.lacks ? (
                <FilePicker
                  name="fasta"
                  kind="quiet"
                  icon="file"
                  onFile={(fasta): undefined => void save(file, fasta)}
                >
                  <Words title={file.title} hint="Choose your FASTA file to cut down" />
                </FilePicker>
              ) : (
                <Button kind="quiet" icon="download" onClick={(): undefined => void save(file)}>
                  <Words title={file.title} hint={file.fileName} />
                </Button>
              )}
            </li>
          ))}
        {pictureKinds.map((kind) => (
          <li key={kind}>
            <Button kind="quiet" icon="download" onClick={(): undefined => void savePicture(kind)}>
              <Words title={`The picture, as ${kind.toUpperCase()}`} hint={`picture.${kind}`} />
            </Button>
          </li>
        ))}
      </ul>
    </>
  );
}
