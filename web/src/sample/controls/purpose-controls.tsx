import type { VNode } from "preact";
import type { Method } from "#api";
import { change, run, setSettings, settings } from "../../state/workspace.js";
import { Checkbox, SliderField } from "../../ui/fields.js";
import { optionCalled } from "../options.js";
import { withMethod } from "../requests.js";
import { Frontier } from "../result/frontier.js";
import { methodInUse } from "./option-fields.js";

interface Purpose {
  title: string;
  about: string;
  /** The first is the usual one. */
  methods: [Method, ...Method[]];
  Details?: () => VNode;
}

export function chooseMethod(method: Method): void {
  setSettings(withMethod(settings.value, method));
}

function PaperSwitch(): VNode {
  return (
    <Checkbox
      label="Use the paper’s k-DPP"
      value={methodInUse.value !== "spread"}
      onChange={(on): void => chooseMethod(on ? "exact" : "spread")}
    />
  );
}

function Balance(): VNode {
  const balance = settings.value.balance ?? optionCalled("balance").usual ?? 0;
  return (
    <>
      <SliderField
        label="Balance"
        hint="0 is the most representative set, and 1 the most diverse."
        min={0}
        max={1}
        step={0.05}
        value={balance}
        onChange={(balance): void => change({ balance })}
      />
      {run.value && <Frontier run={run.value} />}
    </>
  );
}

const purposes: Purpose[] = [
  {
    title: "Diverse and random",
    about: "A new spread-out set each time. Every tip has a known chance.",
    methods: ["spread", "exact", "chain"],
    Details: PaperSwitch,
  },
  {
    title: "Most representative",
    about: "The set that leaves every tip near a pick. It favours typical tips.",
    methods: ["medoids", "cover"],
  },
  {
    title: "Balanced",
    about: "The best trade between representative and diverse.",
    methods: ["balanced"],
    Details: Balance,
  },
  {
    title: "Most diverse",
    about: "The set that covers the most branch length. It favours outliers.",
    methods: ["max-pd", "max-det"],
  },
];

export function PurposeControls(): VNode {
  const current = purposes.find(({ methods }) => methods.includes(methodInUse.value));
  return (
    <div class="stack tight purpose">
      <div class="purposes" role="radiogroup" aria-label="Purpose">
        {purposes.map((purpose) => (
          <label key={purpose.title} title={purpose.about}>
            <input
              type="radio"
              name="purpose"
              checked={purpose === current}
              onChange={(): void => chooseMethod(purpose.methods[0])}
            />
            <span>{purpose.title}</span>
          </label>
        ))}
      </div>
      {current && <p class="hint">{current.about}</p>}
      {current?.Details && <current.Details />}
    </div>
  );
}
