// The text box: a document as highlighted sentences, one of them as a tree.

import { $, download, fill, html } from "./dom.js";
import { classOf, latestOnly, look, paint, post, showVerdict } from "./server.js";
import { show } from "./viewer.js";

const EXAMPLE = "The plot is thin, but the acting is wonderful.";
const PAUSE = 60; // milliseconds after a keystroke
const postText = latestOnly();
let sentences = [];
let current = 0;
let timer;

const text = () => $("text").value.toWellFormed();

export async function open() {
  const analysed = await postText("analyze", { text: text(), level: "sentence" });
  const letters = [...analysed.text];
  sentences = analysed.sentences;
  showVerdict($("verdict"), analysed);
  $("export-svg").disabled = $("export-brackets").disabled = $("verdict").hidden = !sentences.length;
  $("review").hidden = sentences.length < 2;
  fill($("review"), sentences.flatMap((sentence, index) => {
    const { sign, label } = look.classes[classOf(sentence)];
    const span = html("span", { role: "button", title: label, "data-sign": sign }, sentence.text);
    span.onclick = () => choose(index);
    return [paint(span, sentence), letters.slice(sentence.end, sentences[index + 1]?.start).join("")];
  }));
  const caret = [...analysed.text.slice(0, $("text").selectionStart)].length;
  choose(Math.max(sentences.findLastIndex(({ start }) => start < caret), 0));
}

function choose(index, phrase) {
  if ($("explore").hidden) return;
  current = index;
  const hadFocus = $("review").contains(document.activeElement);
  [...$("review").children].forEach((span, at) => {
    span.setAttribute("aria-current", at === index);
    span.tabIndex = at === index ? 0 : -1;
  });
  if (hadFocus) $("review").children[index].focus();
  show(sentences[index]?.text ?? "", phrase);
}

export function move(by) {
  if (sentences[current + by]) choose(current + by);
}

export function goTo(sentence, phrase) {
  const index = sentences.findIndex(({ text }) => text === sentence);
  if (index < 0) show(sentence, phrase);
  else choose(index, phrase);
}

$("text").value = sessionStorage.getItem("rootward:text") ?? EXAMPLE;
$("text").oninput = () => {
  clearTimeout(timer);
  timer = setTimeout(open, PAUSE);
};
addEventListener("pagehide", () => sessionStorage.setItem("rootward:text", text()));
$("review").onkeydown = (event) => {
  const by = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  if (!by) return;
  event.preventDefault();
  move(by);
};
for (const [format, name] of [["svg", "trees.svg"], ["brackets", "trees.ptb"]]) {
  $(`export-${format}`).onclick = async () => download(name, await post("analyze", { text: text(), format }));
}
