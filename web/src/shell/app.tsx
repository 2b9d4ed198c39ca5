import type { ComponentType, VNode } from "preact";
import Sample from "../sample/index.js";
import { lastHashes, type View, view, views } from "../state/route.js";
import { dark, switchTheme } from "../state/theme.js";
import { BugBoundary } from "../ui/bug-boundary.js";
import { Button } from "../ui/buttons.js";
import { Lazy } from "../ui/lazy.js";
import { DropZones } from "./drop-zones.js";
import logo from "./logo.svg";
import { UndoButtons } from "./undo.js";

const titles: Record<View, string> = { sample: "Sample", learn: "Learn", kernels: "Kernels" };

const lazyViews: Record<Exclude<View, "sample">, () => Promise<ComponentType>> = {
  learn: async () => (await import("../learn/index.js")).default,
  kernels: async () => (await import("../kernels/index.js")).default,
};

function Header(): VNode {
  return (
    <header class="top">
      <span class="brand">
        <img src={logo} alt="" width="28" height="28" />
        <span>phylodpp</span>
      </span>
      <nav aria-label="Views">
        {views.map((name) => (
          <a
            key={name}
            href={lastHashes.value[name] || `#${name}`}
            aria-current={name === view.value ? "page" : undefined}
            onClick={(event): void => {
              if (name === view.value) event.preventDefault();
            }}
          >
            {titles[name]}
          </a>
        ))}
      </nav>
      <span class="promise">Runs in your browser. Your files stay on your computer.</span>
      <UndoButtons />
      <Button
        kind="quiet"
        icon="theme"
        label={dark.value ? "Use light colours" : "Use dark colours"}
        onClick={switchTheme}
      />
    </header>
  );
}

export function App(): VNode {
  const current = view.value;
  return (
    <>
      <Header />
      <main>
        <BugBoundary key={current}>
          {current === "sample" ? <Sample /> : <Lazy load={lazyViews[current]} props={{}} />}
        </BugBoundary>
      </main>
      <DropZones />
    </>
  );
}
