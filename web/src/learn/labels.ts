// Names that fit a small figure.

/** Names up to this long are shown whole. */
const room = 10;

function sharedStart(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

/** Drops the words that a name starts with in common with another, as in "D. simulans". */
function shortName(name: string, others: string[]): string {
  const shared = Math.max(0, ...others.map((other) => sharedStart(name, other)));
  if (name.length <= room || shared < room / 2) return name;
  const start =
    /^.*[_ /|.-](?=.)/.exec(name.slice(0, shared + 1))?.[0] ?? name.slice(0, shared - 2);
  const isGenus = /^[A-Z][a-z]+[_ ]$/.test(start);
  return `${isGenus ? `${name[0]}. ` : "…"}${name.slice(start.length)}`;
}

/** A figure cuts long names at the end, so each must differ from the others near its start. */
export function shortNames(names: string[]): string[] {
  const short = names.map((name) =>
    shortName(
      name,
      names.filter((other) => other !== name),
    ),
  );
  const isShared = (name: string): boolean => short.indexOf(name) !== short.lastIndexOf(name);
  return short.map((name, place) => (isShared(name) ? (names[place] as string) : name));
}

function inLetters(number: number): string {
  const last = String.fromCharCode(97 + ((number - 1) % 26));
  return number > 26 ? inLetters(Math.floor((number - 1) / 26)) + last : last;
}

/** Words for the clades 1, 2, 3 that no tip has: numbers, or else letters. */
export function cladeLabels(tipNames: string[]): (number: number) => string {
  if (!tipNames.some((name) => /^\d+$/.test(name))) return String;
  const mark = tipNames.some((name) => /^[a-z]{1,2}$/.test(name)) ? "′" : "";
  return (number) => inLetters(number) + mark;
}
