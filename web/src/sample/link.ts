// The old place of links. It goes once nothing imports it.
export { linkOf } from "../state/link.js";
