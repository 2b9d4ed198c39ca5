import { render } from "preact";
import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./shell/shell.css";
import { App } from "./shell/app.js";

render(<App />, document.getElementById("app") as HTMLElement);
