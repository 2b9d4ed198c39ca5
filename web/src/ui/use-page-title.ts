import { useEffect } from "preact/hooks";

/** Names the tab and its entry in the history. The browser stores those, so use no user's words. */
export function usePageTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · phylodpp`;
  }, [title]);
}
