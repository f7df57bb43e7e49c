// A file's sentences, one at a time, the least certain first.

import { $ } from "./dom.js";
import { keep, recall } from "./labels.js";
import { post } from "./server.js";
import { show } from "./viewer.js";

let queue = recall("queue") ?? [];
let place = recall("place") ?? 0;

export function open(phrase) {
  $("place").textContent = queue.length
    ? `Sentence ${(place + 1).toLocaleString()} of ${queue.length.toLocaleString()}, least certain first`
    : "Choose a text file with one text a line, or a CSV file";
  $("previous").disabled = place === 0;
  $("next").disabled = place >= queue.length - 1;
  keep("place", place);
  return show(queue[place] ?? "", phrase);
}

export function move(by) {
  if (!queue[place + by]) return;
  place += by;
  open();
}

export function goTo(sentence, phrase) {
  if (!queue.includes(sentence)) return show(sentence, phrase);
  place = queue.indexOf(sentence);
  open(phrase);
}

const base64 = (file) =>
  new Promise((done, fail) => {
    const reader = new FileReader();
    reader.onload = () => done(reader.result.split(",")[1] ?? "");
    reader.onerror = () => fail(reader.error);
    reader.readAsDataURL(file);
  });

async function load() {
  const [file] = $("file").files;
  if (!file) return;
  const kind = file.name.split(".").pop().toLowerCase();
  if (!$("file").accept.split(",").includes(`.${kind}`)) {
    throw new Error("save the file as .txt, .csv, .tsv or .jsonl");
  }
  const column = $("column").value.trim() || null;
  const sentences = await post("editor/queue", { content: await base64(file), kind, column });
  if (!sentences.length) throw new Error("the file holds no text");
  keep("queue", sentences);
  [queue, place] = [sentences, 0];
  await open();
  $("tree").focus({ preventScroll: true });
}

$("file").onchange = $("column").onchange = load;
$("previous").onclick = () => move(-1);
$("next").onclick = () => move(1);
