import { InputError } from "#api";
import sequences from "../../../data/examples/sequences.fasta?url";
import species from "../../../data/examples/species.txt?url";
import eukaryota from "./ncbi-eukaryota.nwk?url";
import life from "./ncbi-life.nwk.gz?url";
import mammalia from "./ncbi-mammalia.nwk.gz?url";
import primates from "./ncbi-primates.nwk?url";
import oversampledTable from "./oversampled.csv?url";
import oversampled from "./oversampled.nwk?url";
import paper from "./paper.nwk?url";
import simulatedTable from "./simulated.csv?url";
import simulated from "./simulated.nwk?url";

export interface Example {
  title: string;
  /** Size and kind, for the menu. */
  detail: string;
  credit: string;
  /** What to look for in the picture of the whole tree. */
  point?: string;
  /** Empty where this copy of the page leaves the file out. */
  url: string;
  tableUrl?: string;
  /** A sample size that suits the tree. */
  k: number;
}

const credit = "NCBI Taxonomy";

const catalogue = {
  oversampled: {
    title: "An oversampled outbreak",
    detail: "300 tips, dates, places",
    credit: "Simulated data",
    point: "60% of the tips are one city’s outbreak, where uniform picks pile up.",
    url: oversampled,
    tableUrl: oversampledTable,
    k: 16,
  },
  sequences: {
    title: "A protein family",
    detail: "60 sequences",
    credit: "Simulated data",
    url: sequences,
    k: 8,
  },
  species: {
    title: "A list of species",
    detail: "60 names, loads 9 MB",
    credit,
    url: species,
    k: 10,
  },
  eukaryota: { title: "Eukaryotes", detail: "779 species", credit, url: eukaryota, k: 24 },
  primates: { title: "Primates", detail: "485 species", credit, url: primates, k: 20 },
  simulated: {
    title: "Simulated outbreak",
    detail: "90 tips, lengths, metadata",
    credit: "Simulated data",
    url: simulated,
    tableUrl: simulatedTable,
    k: 12,
  },
  paper: {
    title: "The paper’s small tree",
    detail: "7 tips",
    credit: "Wehbe et al. 2021, Figure 2.2",
    url: paper,
    k: 3,
  },
  mammalia: { title: "Mammals", detail: "6,048 species", credit, url: mammalia, k: 50 },
  life: { title: "All life", detail: "799,214 species, 4 MB", credit, url: life, k: 1000 },
};

export type ExampleId = keyof typeof catalogue;
export const examples: Record<ExampleId, Example> = catalogue;

export const openingExample: ExampleId = "oversampled";

export function isExample(id: string | undefined): id is ExampleId {
  return id !== undefined && Object.hasOwn(examples, id) && examples[id as ExampleId].url !== "";
}

export async function fetchExample(url: string): Promise<Blob> {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok)
    throw new InputError("The example could not be fetched. Check the connection.", "not-fetched");
  return response.blob();
}
