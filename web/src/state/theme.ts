import { computed, effect, signal } from "@preact/signals";

const systemDark = matchMedia("(prefers-color-scheme: dark)");

const storageKey = "phylodpp.theme";

/** A browser that is set to store nothing throws. The theme then lasts for this visit. */
function withStorage<Value>(use: (storage: Storage) => Value): Value | undefined {
  try {
    return use(localStorage);
  } catch (error) {
    if (error instanceof DOMException) return undefined;
    throw error;
  }
}

const chosen = signal(withStorage((storage) => storage?.getItem(storageKey)));
const isSystemDark = signal(systemDark.matches);
systemDark.addEventListener("change", () => {
  isSystemDark.value = systemDark.matches;
});

export const dark = computed(() => (chosen.value ? chosen.value === "dark" : isSystemDark.value));

export function switchTheme(): void {
  const theme = dark.value ? "light" : "dark";
  chosen.value = theme;
  withStorage((storage) => storage?.setItem(storageKey, theme));
}

effect(() => {
  document.documentElement.dataset.theme = dark.value ? "dark" : "light";
});

/** Turns `var(--name)` into the colour it has in a theme, for a canvas or a saved figure. */
export function colorsOf(theme: "light" | "dark"): (color: string) => string {
  const known = new Map<string, string>();
  return (color) => {
    if (!color.startsWith("var(")) return color;
    let resolved = known.get(color);
    if (resolved === undefined) {
      const probe = document.body.appendChild(document.createElement("span"));
      probe.dataset.theme = theme;
      resolved = getComputedStyle(probe).getPropertyValue(color.slice(4, -1));
      probe.remove();
      known.set(color, resolved);
    }
    return resolved;
  };
}

export const resolveColor = computed(() => colorsOf(dark.value ? "dark" : "light"));

/** For categories, in order of use. Distinct under the common kinds of colour blindness. */
export const seriesColors = [1, 2, 3, 4, 5, 6, 7, 8].map((place) => `var(--series-${place})`);
