// What a tree that was built here was built from. Small, since every reader loads it.

export const sources = ["sequences", "species", "parents"] as const;
export type Source = (typeof sources)[number];

/** NCBI's `taxdump.tar.gz`, a taxonomy from `packTaxonomy`, or a dump's files by name. */
export type TaxonomySource =
  Uint8Array | string | Record<string, Uint8Array | string | ReadableStream<Uint8Array>>;

export interface BuildOptions {
  /** Default: the content decides. With a `taxonomy`, FASTA is read as species. */
  from?: Source;
  /** Default: the bundled NCBI Taxonomy. */
  taxonomy?: TaxonomySource;
  /** The column of a table that holds taxon ids or species names. Default: found by its title. */
  speciesColumn?: string;
  /** Receives the share of the building that is done, from 0 to 1. */
  onProgress?: (share: number) => void;
}

export interface Origin {
  readonly kind: Source;
  /** A few words for a heading, such as "Guide tree of 3,629 aligned protein sequences". */
  readonly title: string;
  /** How the tree was made, for a methods paragraph. */
  readonly sentence: string;
  /** Where the file held sequences: the usual ending of its format's files, such as "fasta". */
  readonly recordsEnding?: string;
  /** For species: the taxonomy's date, where it is known. */
  readonly taxonomyDate?: string;
  /** For species: how many entries were placed in each way, and how many were not. */
  readonly placements?: Readonly<Record<string, number>>;
}
