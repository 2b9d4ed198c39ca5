// Parts of messages, worded as the core words them.

export function counted(count: number, singular: string, plural = `${singular}s`): string {
  const digits = String(count).replace(/\B(?=(\d{3})+$)/g, ",");
  return `${digits} ${count === 1 ? singular : plural}`;
}

function quotedUpTo(shown: number): (text: string) => string {
  return (text) => `"${text.length > shown ? `${text.slice(0, shown)}...` : text}"`;
}

export const inQuotes = quotedUpTo(60);

/** For names that may differ only near their ends, as those of virus strains do. */
export const inQuotesWhole = quotedUpTo(200);

/** The first few items, and how many more there are. */
export function listed(items: readonly string[], shown = 5): string {
  const more = items.length > shown ? ` and ${counted(items.length - shown, "other")}` : "";
  return items.slice(0, shown).join(", ") + more;
}
