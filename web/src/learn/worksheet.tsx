import type { VNode } from "preact";
import { Button } from "../ui/buttons.js";
import { Checkbox } from "../ui/fields.js";
import { Lead } from "./parts.js";
import { Phylogram } from "./phylogram.js";
import { change, settings } from "./settings.js";
import { WithSmallTree } from "./trees.js";
import "./worksheet.css";
import parts from "./worksheet.json";

const minutes = parts.reduce((sum, part) => sum + part.minutes, 0);

export function Worksheet(): VNode {
  const withAnswers = settings.value.answers === "1";
  return (
    <div class="worksheet stack">
      <Lead
        heading="A worksheet for one class"
        controls={
          <div class="row">
            <Checkbox
              label="Teacher’s copy, with answers and times"
              value={withAnswers}
              onChange={(wanted): void => change({ answers: wanted ? 1 : undefined })}
            />
            <Button kind="primary" onClick={(): void => print()}>
              Print
            </Button>
          </div>
        }
      >
        It takes {minutes} minutes, with one computer for every two students. Steps 2, 4 and 6 are
        left for another day. The answers hold for each step’s first settings.
      </Lead>
      <article class="card sheet">
        <header>
          <h2>Which species would you sequence?</h2>
          <p>{withAnswers ? "Teacher’s copy" : "Name:"}</p>
        </header>
        <figure>
          <WithSmallTree choice={{ id: "vertebrates" }}>
            {(tree): VNode => <Phylogram tree={tree} showsLengths />}
          </WithSmallTree>
          <figcaption class="hint">
            24 vertebrates, related as in NCBI Taxonomy. The numbers are branch lengths. They are
            not dates: the forks are spread evenly. Open phylodpp and choose Learn for the steps.
          </figcaption>
        </figure>
        {parts.map((part, place) => (
          <section key={part.title}>
            <h3>
              {part.title}
              {withAnswers && ` (${part.minutes} minutes)`}
            </h3>
            <ol start={1 + parts.slice(0, place).flatMap(({ questions }) => questions).length}>
              {part.questions.map(({ id, ask, answer }) => (
                <li key={id}>
                  <p>{ask}</p>
                  <p class="answer">{withAnswers && answer}</p>
                </li>
              ))}
            </ol>
          </section>
        ))}
      </article>
    </div>
  );
}
