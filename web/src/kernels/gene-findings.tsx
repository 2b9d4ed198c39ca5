// The plot of the genes or sites, and the neighbours of the one that the user asks about.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Found, Kernel, PcaResult, Ranking, SvmResult } from "#api";
import type { Kept } from "../engine/client.js";
import { useAnswer } from "../engine/use-answer.js";
import { Button } from "../ui/buttons.js";
import { TextField } from "../ui/fields.js";
import { counted, formatCount } from "../ui/format.js";
import { Message } from "../ui/messages.js";
import { type Column, Table } from "../ui/table.js";
import { formatAccuracy, hitsOf } from "./accuracy.js";
import { Downloads, type Figure, Figures, type Offer, Panel, setting } from "./frame.js";
import { kinds } from "./profile-model.js";
import { type Cloud, classGroups, Scatter } from "./scatter.js";
import { engine, jobSetting } from "./work.js";

type Objects = keyof typeof kinds;

const asked = {
  gene: jobSetting<string | undefined>("genes.gene", undefined),
  site: jobSetting<string | undefined>("genes.site", undefined),
};

const listedNeighbours = 50;
const listedMatches = 8;

export interface Compared {
  of: Objects;
  kernel: Kept<Kernel>;
  /** The name of the first gene or site. */
  first: string;
  /** Absent where there are too many to compare all with all. */
  plot?: { pca: PcaResult; cloud: Cloud };
  classified?: SvmResult;
  /** Why the file of classes is of no use. */
  classFault?: string;
  notices: string[];
}

interface Neighbourhood {
  /** The first is the one whose neighbours are listed. */
  matches: Found[];
  near?: Ranking;
}

async function neighbourhoodOf(kernel: Kept<Kernel>, text: string): Promise<Neighbourhood> {
  const matches = await engine.call("searchObjects", kernel, text);
  const to = matches[0]?.index;
  if (to === undefined) return { matches };
  return { matches, near: await engine.call("nearest", kernel, { to, count: listedNeighbours }) };
}

function figuresOf(classified: SvmResult, of: Objects): Figure[] {
  const { accuracy, baseline, rocArea } = classified;
  const area: Figure[] =
    rocArea === undefined ? [] : [["ROC area (chance is 0.50)", rocArea.toFixed(2)]];
  return [
    ...area,
    [
      `${kinds[of].classTitle} right, cross-validated (${hitsOf(classified)})`,
      formatAccuracy(accuracy),
    ],
    ["Guessing the commonest", formatAccuracy(baseline)],
    [`${kinds[of].title}s`, formatCount(classified.given.length)],
  ];
}

/** A row is a place in the ranking. */
function columnsOf(
  { names, indices, distances }: Ranking,
  { of, classified }: Compared,
): Column<number>[] {
  const distanceAt = (row: number): number => distances[row] as number;
  const functionAt = (row: number): string =>
    classified?.classes[classified.given[indices[row] as number] as number] ?? "";
  return [
    { title: kinds[of].title, isText: true, value: (row): string => names[row] as string },
    ...(classified ? [{ title: kinds[of].classTitle, isText: true, value: functionAt }] : []),
    {
      title: "Kernel distance",
      value: distanceAt,
      show: (row): string => distanceAt(row).toFixed(3),
    },
  ];
}

/** A plot shows only some of many objects, but always the one asked about and its neighbours. */
function withNeighbourhood(
  { pca, cloud }: NonNullable<Compared["plot"]>,
  { matches: [own], near }: Neighbourhood,
): Cloud {
  const drawn = new Set(cloud.points.map(({ index }) => index));
  const neighbours = Array.from(near?.indices ?? [], (index, row) => ({
    index,
    name: near?.names[row] as string,
  }));
  const added = [...(own ? [own] : []), ...neighbours]
    .filter(({ index }) => !drawn.has(index))
    .map(({ index, name }) => ({
      index,
      name,
      x: pca.axes[0]?.[index] ?? 0,
      y: pca.axes[1]?.[index] ?? 0,
    }));
  return { ...cloud, points: [...cloud.points, ...added] };
}

function GenePlot({
  of,
  plot,
  classified,
  found,
}: Compared & { found: Neighbourhood }): VNode | null {
  const cloud = useMemo(() => plot && withNeighbourhood(plot, found), [plot, found]);
  if (!cloud) return null;
  const [own] = found.matches;
  const groups = classified
    ? classGroups(classified)
    : [{ has: (): boolean => true, color: "var(--other)" }];
  return (
    <Panel title={`The ${of}s in two dimensions`} hint={`Click a ${of} to list its neighbours.`}>
      <Scatter
        label={`Principal components of the ${of}s`}
        file={`${of}s-pca`}
        cloud={cloud}
        groups={[
          ...groups,
          {
            label: own?.name,
            has: (index) => index === own?.index,
            color: "var(--ink)",
            radius: 8,
            hollow: true,
          },
        ]}
        onSelect={({ name }): void => setting(asked[of])(name)}
      />
    </Panel>
  );
}

function OtherMatches({ of, matches }: { of: Objects; matches: Found[] }): VNode | null {
  const others = matches.slice(1);
  if (others.length === 0) return null;
  const more = others.length - listedMatches;
  return (
    <div class="row matches">
      <span class="hint">Also matching:</span>
      {others.slice(0, listedMatches).map(({ index, name }) => (
        <Button key={index} kind="quiet" onClick={(): void => setting(asked[of])(name)}>
          {name}
        </Button>
      ))}
      {more > 0 && <span class="hint">and {counted(more, "other")}</span>}
    </div>
  );
}

function offersOf({ of, kernel, plot, classified }: Compared, to?: number): Offer[] {
  const { classes } = kinds[of];
  const ranked = async (): Promise<Uint8Array> =>
    engine.call("rankingTable", await engine.call("nearest", kernel, { to }));
  const offers: (Offer | undefined)[] = [
    plot && [
      "Coordinates (TSV)",
      `${of}s-pca.tsv`,
      (): Promise<Uint8Array> => engine.call("pcaTable", kernel, plot.pca),
    ],
    to === undefined ? undefined : [`Nearest ${of}s (TSV)`, `nearest-${of}s.tsv`, ranked],
    classified && [
      `Predicted ${classes} (TSV)`,
      `${classes}.tsv`,
      (): Promise<Uint8Array> => engine.call("svmTable", kernel, classified),
    ],
  ];
  return offers.filter((offer) => offer !== undefined);
}

const nothingFound: Neighbourhood = { matches: [] };

export function GeneFindings(compared: Compared): VNode {
  const { of, kernel, first, classified, classFault } = compared;
  const text = asked[of].value ?? first;
  const answer = useAnswer(() => neighbourhoodOf(kernel, text), [kernel, text]);
  const found = answer.value ?? nothingFound;
  const { matches, near } = found;
  const isUnknown = !answer.pending && matches.length === 0 && text.trim() !== "";
  return (
    <>
      {classFault && (
        <Message kind="error">
          No {kinds[of].classes} are predicted. {classFault}
        </Message>
      )}
      {classified && <Figures items={figuresOf(classified, of)} />}
      <div class="panels">
        <GenePlot {...compared} found={found} />
        <Panel title={near ? `Nearest to ${near.to}` : "Nearest profiles"}>
          <TextField
            label={`Find a ${of}`}
            placeholder="Any part of its name"
            value={text}
            onChange={setting(asked[of])}
            hint={
              answer.error ?? (isUnknown && `No ${of} has this in its name. The first is ${first}.`)
            }
          />
          <OtherMatches of={of} matches={matches} />
          {near && (
            <div class="listing">
              <Table
                label={`Nearest ${of}s`}
                rows={[...near.names.keys()]}
                columns={columnsOf(near, compared)}
              />
            </div>
          )}
        </Panel>
      </div>
      <Downloads offers={offersOf(compared, matches[0]?.index)} />
    </>
  );
}
