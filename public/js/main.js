// Wires the page to the Go program. Nothing here decides anything about a scene:
// each module shows a part of Go's state and sends commands back.
import "./frame.js";
import { keepAddress } from "./address.js";
import { makeAPI } from "./api.js";
import { boot } from "./boot.js";
import { wireDialogs } from "./dialogs.js";
import { onClick } from "./dom.js";
import { wireEditor } from "./editor.js";
import { wireFiles } from "./files.js";
import { wireFit } from "./fit.js";
import { wireKeyboard } from "./keyboard.js";
import { wireLesson } from "./lesson.js";
import { wireMenus } from "./menus.js";
import { wireSettings } from "./settings.js";
import { wireShare } from "./share.js";
import { wireStatus } from "./status.js";
import { send } from "./store.js";
import { wireTransport } from "./transport.js";

onClick("[data-do]", (button) => send(button.getAttribute("data-do") ?? ""));
wireTransport();
wireSettings();
wireStatus();
wireMenus();
wireLesson();
wireEditor();
wireShare();
wireFit();
wireDialogs();
wireFiles();
wireKeyboard();
keepAddress();

const ready = boot();
// The page has shown the failure already; only a script that awaits `ready` needs to hear of it.
ready.catch(() => {});
Object.assign(globalThis, { mlsgd: makeAPI(ready) });
