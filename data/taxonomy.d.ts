/** Nothing in the one-file page, which leaves the taxonomy out. */
declare const url: URL | undefined;
export default url;
