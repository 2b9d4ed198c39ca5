/** Bad input or an impossible request. The message names cause and place, and is fit to show. */
export class InputError extends Error {
  override name = "InputError";
}
