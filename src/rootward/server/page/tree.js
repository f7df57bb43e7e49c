// A sentence's tree: which of its phrases are in view, and their picture.

import { $, fill, svg } from "./dom.js";
import { classOf, latestOnly, look } from "./server.js";

const postLayout = latestOnly();

export class Tree {
  folded = new Set();
  /** The indexes of the phrases that are drawn, in pre-order. */
  visible = [];
  #nodes = new Map();
  #words = [];

  constructor({ text, tokens, phrases }) {
    const starts = new Map(tokens.map(({ start }, at) => [start, at]));
    const ends = new Map(tokens.map(({ end }, at) => [end, at + 1]));
    Object.assign(this, { text, tokens, phrases, words: tokens.map((token) => token.text) });
    this.firsts = phrases.map(({ start }) => starts.get(start));
    this.sizes = phrases.map(({ end }, index) => ends.get(end) - this.firsts[index]);
    this.parents = [0];
    phrases.forEach(({ children }, index) => children.forEach((at) => (this.parents[at] = index)));
  }

  /** A folded phrase is laid out as one word. */
  async draw() {
    const [visible, depths, pending] = [[], [1], [0]];
    while (pending.length) {
      const index = pending.pop();
      visible.push(index);
      if (index) depths[index] = depths[this.parents[index]] + 1;
      if (!this.folded.has(index)) pending.push(...this.phrases[index].children.toReversed());
    }
    const shut = new Map(visible.filter((at) => this.folded.has(at)).map((at) => [this.firsts[at], at]));
    const [words, tokens, wordOf] = [[], [], []];
    while (wordOf.length < this.words.length) {
      const [token, phrase] = [wordOf.length, shut.get(wordOf.length)];
      for (let left = this.sizes[phrase] ?? 1; left; left--) wordOf.push(words.length);
      words.push(this.phrases[phrase]?.text ?? this.words[token]);
      tokens.push(token);
    }
    const firsts = visible.map((index) => wordOf[this.firsts[index]]);
    const sizes = visible.map((index, at) => wordOf[this.firsts[index] + this.sizes[index] - 1] + 1 - firsts[at]);
    const room = $("canvas").clientWidth - 8;
    this.visible = visible;
    const layout = await postLayout("editor/layout", { words, firsts, sizes, room });

    const anchor = layout.upright ? "middle" : "start";
    this.#words = layout.words.map(([word, [x, y]], at) =>
      [tokens[at], svg("text", { class: "word", x, y, "text-anchor": anchor, "aria-hidden": true }, word)]);
    this.#nodes = new Map(visible.map((index, at) => [index, this.#node(index, depths[index], layout.nodes[at])]));
    const picture = $("tree");
    picture.setAttribute("width", layout.width);
    picture.setAttribute("height", layout.height);
    picture.setAttribute("font-size", look.fontSize);
    fill(picture, [svg("path", { d: layout.edges }), ...this.#words.map(([, word]) => word), ...this.#nodes.values()]);
  }

  #node(index, depth, [x, y]) {
    const { radius } = look;
    const node = svg(
      "g",
      { id: `node-${index}`, role: "treeitem", "aria-level": depth, "data-index": index, transform: `translate(${x} ${y})` },
      svg("circle", { class: "halo", r: radius + 5 }),
      svg("rect", { class: "disc", x: -radius, y: -radius, width: 2 * radius, height: 2 * radius }),
      svg("text", { y: 4 }),
    );
    if (this.sizes[index] > 1) node.setAttribute("aria-expanded", !this.folded.has(index));
    return node;
  }

  /** Gives each node its person's label, or else the model's. */
  colour(labels) {
    for (const [index, node] of this.#nodes) {
      const [mine, [, disc, sign]] = [index in labels, node.children];
      const style = look.classes[labels[index] ?? classOf(this.phrases[index])];
      node.classList.toggle("mine", mine);
      node.setAttribute("aria-label", `${this.phrases[index].text}: ${style.label}${mine ? ", your label" : ""}`);
      disc.setAttribute("rx", mine ? 2 : look.radius);
      disc.setAttribute("fill", style.fill);
      sign.setAttribute("fill", style.ink);
      sign.textContent = style.sign;
    }
  }

  highlight(index) {
    const [first, end] = [this.firsts[index], this.firsts[index] + this.sizes[index]];
    for (const [at, node] of this.#nodes) node.classList.toggle("shown", at === index);
    for (const [token, word] of this.#words) word.classList.toggle("lit", first <= token && token < end);
    $("tree").setAttribute("aria-activedescendant", `node-${index}`);
  }
}
