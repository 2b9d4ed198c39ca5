export type { Placement } from "./built.js";
export { isTaxdump, type PackOptions, packTaxonomy } from "./dumps.js";
export { builtNewick, pickedRecords, placementsOf } from "./exports.js";
export { type Identities, identities } from "./identity.js";
export type { BuildOptions, Origin, TaxonomySource } from "./origin.js";
