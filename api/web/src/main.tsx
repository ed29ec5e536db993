import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import { render } from "preact";
import { App } from "./shell/App";
import { listenForDrops } from "./shell/drops";
import { listenForKeys } from "./shell/keys";
import { followOpenSave } from "./state/follow";
import { followSaves } from "./state/saves";

followSaves();
followOpenSave();
listenForKeys();
listenForDrops();
render(<App />, document.body);
