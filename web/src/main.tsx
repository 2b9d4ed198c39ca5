import { render } from "preact";
import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./shell/shell.css";
import { canRunEngine } from "./engine/support.js";
import { App } from "./shell/app.js";

const refusal = (
  <p class="message error" role="alert">
    This browser cannot run phylodpp, which needs WebAssembly with SIMD and exceptions. Use a
    Chrome, Edge, Firefox or Safari from 2024 or later.
  </p>
);

render(canRunEngine ? <App /> : refusal, document.getElementById("app") as HTMLElement);

// A file dropped where no view takes it would replace the page, and all that is loaded.
addEventListener("dragover", (event) => {
  if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  event.dataTransfer.dropEffect = "none";
});
