// Where the bundled taxonomy is: beside this file under Node, and among a built page's assets.
export default new URL("./ncbi.taxonomy", import.meta.url);
