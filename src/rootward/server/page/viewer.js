// One sentence: its words, its tree, and the phrase in hand with its probabilities.

import { $, html } from "./dom.js";
import { labelledCount, labelsOf, recall, setLabel } from "./labels.js";
import { latestOnly, look, showVerdict } from "./server.js";
import { Tree } from "./tree.js";

const postSentence = latestOnly();
let tree; // none while another is on its way, so that no label lands on the wrong sentence
let selected = 0;
let pointed;
let earlyKeys = [];

const inHand = () => pointed ?? selected;

const classButtons = look.classes.map(({ label, fill }, value) => {
  const bar = html("i");
  bar.style.background = fill;
  const button = html("button", {}, html("kbd", {}, value + 1), label, html("output", { "aria-live": "off" }), bar);
  button.onclick = () => give(value);
  return button;
});
$("classes").append(...classButtons);

/** Shows a sentence, or nothing for "". */
export async function show(text, phrase = 0) {
  [tree, earlyKeys] = [undefined, []];
  const [sentence] = (await postSentence("analyze", { text, split: "none" })).sentences;
  $("viewer").hidden = !sentence;
  if (!sentence) return refresh();
  [tree, selected] = [new Tree(sentence), sentence.phrases[phrase] ? phrase : 0];
  await redraw();
}

async function redraw() {
  pointed = undefined;
  const drawn = tree?.draw();
  earlyKeys.splice(0).forEach(press);
  await drawn;
  refresh();
}

export function refresh() {
  const count = labelledCount();
  $("count").textContent = `${count.toLocaleString()} sentence${count === 1 ? "" : "s"} labelled`;
  $("download").disabled = $("forget").disabled = !count;
  $("undo").disabled = !recall("undo")?.length;
  tree?.colour(labelsOf(tree));
  inspect();
}

function inspect() {
  if (!tree) return;
  const index = inHand();
  const [phrase, mine] = [tree.phrases[index], labelsOf(tree)[index]];
  const letters = [...tree.text]; // the service counts code points
  const [start, end] = [phrase.start, phrase.end].map((offset) => offset - tree.tokens[0].start);
  const [before, after] = [letters.slice(0, start).join(""), letters.slice(end).join("")];
  $("sentence").replaceChildren(before, html("mark", {}, phrase.text), after);
  tree.highlight(index);
  showVerdict($("score"), phrase);
  $("phrase").textContent = phrase.text;
  classButtons.forEach((button, value) => {
    const percent = `${Math.round(100 * phrase.probabilities[value])}%`;
    button.querySelector("output").textContent = button.querySelector("i").style.width = percent;
    button.setAttribute("aria-pressed", value === mine);
  });
  $("unset").disabled = mine === undefined;
  $("fold").disabled = tree.sizes[index] === 1;
  $("fold").textContent = tree.folded.has(index) ? "Unfold" : "Fold";
}

function give(value) {
  if (!tree) return;
  setLabel(tree, (selected = inHand()), value);
  refresh();
}

function fold() {
  selected = inHand();
  if (!tree || tree.sizes[selected] === 1) return;
  if (!tree.folded.delete(selected)) tree.folded.add(selected);
  redraw();
}

function select(index) {
  [selected, pointed] = [index ?? inHand(), undefined];
  inspect();
  $(`node-${selected}`)?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

const step = (by) => select(tree.visible[tree.visible.indexOf(inHand()) + by]);
const MOVES = {
  ArrowDown: () => step(1),
  ArrowUp: () => step(-1),
  ArrowLeft: () => select(tree.parents[inHand()]),
  ArrowRight: () => (tree.folded.has(inHand()) ? fold() : select(tree.phrases[inHand()].children[0])),
  Home: () => select(0),
  End: () => select(tree.visible.at(-1)),
  Enter: fold,
  " ": fold,
};

/** A digit or a move. Keys typed before the tree has come wait for it. */
export function press(key) {
  if (!tree) earlyKeys.push(key);
  else if (key in MOVES) MOVES[key]();
  else give(key === "0" ? undefined : key - 1);
}

function nodeOf(event) {
  const index = event.target.closest("[data-index]")?.dataset.index;
  return index && Number(index);
}

function point(index) {
  if (index === pointed) return;
  pointed = index;
  inspect();
}

$("tree").onkeydown = (event) => {
  if (!(event.key in MOVES) || event.altKey) return;
  event.preventDefault();
  press(event.key);
};
$("tree").onpointermove = (event) => point(nodeOf(event));
$("tree").onpointerleave = () => point(undefined);
$("tree").onclick = (event) => select(nodeOf(event));
$("tree").ondblclick = (event) => nodeOf(event) !== undefined && fold();
$("fold").onclick = fold;
$("unset").onclick = () => give(undefined);

let width = innerWidth;
addEventListener("resize", () => width !== (width = innerWidth) && redraw());
addEventListener("storage", refresh);
