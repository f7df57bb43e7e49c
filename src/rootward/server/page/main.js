// The two modes, the keys that work anywhere, and the labels' buttons.

import * as correct from "./correct.js";
import { $, download } from "./dom.js";
import * as explore from "./explore.js";
import { forget, keep, recall, treebank, undo } from "./labels.js";
import { press, refresh } from "./viewer.js";

const MODES = { explore, correct };
let mode;

function enter(name) {
  for (const other in MODES) {
    $(other).hidden = other !== name;
    $(`to-${other}`).setAttribute("aria-pressed", other === name);
  }
  mode = MODES[name];
  mode.open();
  keep("mode", name);
}

function takeBack() {
  const step = undo();
  if (step) mode.goTo(step.text, step.index);
}

function report(fault) {
  $("fault").hidden = !fault;
  $("fault").textContent = fault ? `Sorry: ${fault.message}.` : "";
}

addEventListener("keydown", (event) => {
  if (event.target.matches("textarea, #column") || event.altKey) return;
  const key = event.ctrlKey || event.metaKey ? `^${event.key}` : event.key.toLowerCase();
  if (/^[0-5]$/.test(key)) press(key);
  else if (key === "u" || key === "^z") takeBack();
  else if (key === "n" || key === "p") mode.move(key === "n" ? 1 : -1);
});
addEventListener("unhandledrejection", (event) => report(event.reason));
addEventListener("error", (event) => report(event.error));
for (const action of ["input", "click", "keydown"]) addEventListener(action, () => report(), true);

for (const name in MODES) $(`to-${name}`).onclick = () => enter(name);
$("undo").onclick = takeBack;
$("download").onclick = () => download("corrections.ptb", treebank());
$("forget").onclick = () => {
  if (confirm("Delete all your labels from this browser? This cannot be undone.")) forget();
  refresh();
};
enter(recall("mode") ?? "explore");
