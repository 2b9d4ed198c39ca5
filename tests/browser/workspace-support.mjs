// A small tree and table for the tests of the workspace. Two clades are called Morus.
export const newick =
  "(((A:1,B:2)Morus:1,(C:2,D:1):3)Birds:1,(((E:1,F:4):1,(G:2,H:2):2,I:5)Morus:2,(J:1,(K:3,L:1):1):2)Plants:1);";

export const countries = [
  "Chad",
  "Chad",
  "Chad",
  "Iran",
  "Peru",
  "Peru",
  "Peru",
  "Laos",
  "Laos",
  "Laos",
  "Mali",
  "Mali",
];

export function tableOf(countryOfTip, qualityOf = (tip) => tip + 1) {
  const rows = [..."ABCDEFGHIJKL"].map(
    (name, tip) => `${name},${countryOfTip[tip]},${qualityOf(tip)}\n`,
  );
  return `name,country,quality\n${rows.join("")}`;
}

export const shownFile = (page) =>
  page.locator(".sidebar-tree .loaded-file strong").first().textContent();

export async function seedShown(page) {
  return Number((await page.locator(".summary-title").textContent()).match(/seed\s(\d+)/)[1]);
}
