import { render } from "preact";
import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./shell/shell.css";
import { canRunEngine } from "./engine/support.js";
import { App } from "./shell/app.js";
import { followAddress } from "./state/address.js";
import { askBeforeLeaving } from "./state/keeping.js";

const refusal = (
  <p class="message error" role="alert">
    This browser cannot run phylodpp, which needs WebAssembly with SIMD and exceptions. Use a
    Chrome, Edge, Firefox or Safari from 2024 or later.
  </p>
);

if (canRunEngine) {
  followAddress();
  askBeforeLeaving();
}
render(canRunEngine ? <App /> : refusal, document.getElementById("app") as HTMLElement);
