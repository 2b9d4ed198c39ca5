import type { ComponentType, VNode } from "preact";
import { parameters } from "../state/route.js";
import { usePageTitle } from "../ui/use-page-title.js";
import { Agreement } from "./agreement.js";
import { Genes } from "./genes.js";
import { Islands } from "./islands.js";
import "./kernels.css";
import { Placement } from "./placement.js";
import { Prediction } from "./prediction.js";

interface Job {
  id: string;
  title: string;
  method: string;
  View: ComponentType;
}

const jobs: [Job, ...Job[]] = [
  { id: "place", title: "Place a sample", method: "PCA of tips", View: Placement },
  { id: "agree", title: "Test a trait or tree", method: "CCA", View: Agreement },
  { id: "predict", title: "Predict a class", method: "SVM", View: Prediction },
  { id: "genes", title: "Compare genes or sites", method: "Profile kernel", View: Genes },
  { id: "trees", title: "Map a posterior", method: "PCA of trees", View: Islands },
];

export default function Kernels(): VNode {
  const current = jobs.find(({ id }) => id === parameters.value.job) ?? jobs[0];
  usePageTitle(`${current.title} · Kernels`);
  return (
    <div class="kernels">
      <nav aria-label="Jobs">
        {jobs.map(({ id, title, method }) => (
          <a
            key={id}
            href={`#kernels?job=${id}`}
            aria-current={id === current.id ? "page" : undefined}
          >
            <b>{title}</b> <span>{method}</span>
          </a>
        ))}
      </nav>
      <current.View />
    </div>
  );
}
