import type { ComponentType, VNode } from "preact";
import { useAnswer } from "../engine/use-answer.js";
import Sample from "../sample/index.js";
import { lastHashes, type View, view, views } from "../state/route.js";
import { dark, switchTheme } from "../state/theme.js";
import { BugBoundary } from "../ui/bug-boundary.js";
import { Button } from "../ui/buttons.js";
import { Message } from "../ui/messages.js";
import { DropZones } from "./drop-zones.js";
import logo from "./logo.svg";
import { UndoButtons } from "./undo.js";

const titles: Record<View, string> = { sample: "Sample", learn: "Learn", kernels: "Kernels" };

type Load = () => Promise<{ default: ComponentType }>;

const lazyViews: Record<Exclude<View, "sample">, Load> = {
  learn: () => import("../learn/index.js"),
  kernels: () => import("../kernels/index.js"),
};

function LazyView({ load }: { load: Load }): VNode | null {
  const { value, error } = useAnswer(load, []);
  if (error)
    return <Message kind="error">This view could not be fetched. Reload the page.</Message>;
  return value ? <value.default /> : null;
}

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
          {current === "sample" ? <Sample /> : <LazyView load={lazyViews[current]} />}
        </BugBoundary>
      </main>
      <DropZones />
    </>
  );
}
