// A person's labels, kept in the browser apart from the model's guesses.
// Each tree has a key of its own, so that two tabs never overwrite each other's work.

const TREE = "rootward:tree:";
const UNDO_STEPS = 200;

export const recall = (name) => JSON.parse(localStorage.getItem(`rootward:${name}`));

export function keep(name, value) {
  try {
    localStorage.setItem(`rootward:${name}`, JSON.stringify(value));
  } catch {
    throw new Error("the browser's storage is full, so this was not saved. Try a smaller file");
  }
}

const nameOf = ({ words, firsts, sizes }) => `tree:${JSON.stringify([words, firsts, sizes])}`;
const treeKeys = () => Object.keys(localStorage).filter((key) => key.startsWith(TREE)).sort();

/** The class of each labelled phrase, by its index. */
export const labelsOf = (tree) => recall(nameOf(tree)) ?? {};

function store(name, labels) {
  if (Object.keys(labels).length) keep(name, labels);
  else localStorage.removeItem(`rootward:${name}`);
}

/** Sets a phrase's class, or removes it for `undefined`. */
export function setLabel(tree, index, value) {
  const labels = labelsOf(tree);
  if (labels[index] === value) return;
  const step = { name: nameOf(tree), text: tree.text, index, labels: { ...labels } };
  if (value === undefined) delete labels[index];
  else labels[index] = value;
  store(step.name, labels);
  keep("undo", [...(recall("undo") ?? []).slice(1 - UNDO_STEPS), step]);
}

/** Takes back the last change, and returns its sentence's text and its phrase's index. */
export function undo() {
  const steps = recall("undo") ?? [];
  const step = steps.pop();
  if (step) store(step.name, step.labels);
  keep("undo", steps);
  return step;
}

export function forget() {
  for (const key of treeKeys()) localStorage.removeItem(key);
  keep("undo", []);
}

export const labelledCount = () => treeKeys().length;

/** Bracketed trees, with -1 on every phrase that the person did not label. */
export const treebank = () => treeKeys().map(brackets).join("");

function brackets(key) {
  const [words, firsts, sizes] = JSON.parse(key.slice(TREE.length));
  const labels = JSON.parse(localStorage.getItem(key));
  const [opening, closing] = [words.map(() => ""), words.map(() => "")];
  firsts.forEach((first, index) => {
    opening[first] += `(${labels[index] ?? -1} `;
    closing[first + sizes[index] - 1] += ")";
  });
  const plain = words.map((word) => word.replaceAll("(", "-LRB-").replaceAll(")", "-RRB-"));
  return `${plain.map((word, at) => opening[at] + word + closing[at]).join(" ")}\n`;
}
