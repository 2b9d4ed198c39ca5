// Parts of messages, worded as the core words them.

export function counted(count: number, singular: string, plural = `${singular}s`): string {
  const digits = String(count).replace(/\B(?=(\d{3})+$)/g, ",");
  return `${digits} ${count === 1 ? singular : plural}`;
}

export function inQuotes(text: string): string {
  return `"${text.length > 60 ? `${text.slice(0, 60)}...` : text}"`;
}

/** The first few items, and how many more there are. */
export function listed(items: readonly string[], shown = 5): string {
  const more = items.length > shown ? ` and ${counted(items.length - shown, "other")}` : "";
  return items.slice(0, shown).join(", ") + more;
}
