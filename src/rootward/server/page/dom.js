// Users' text only ever enters the page as text nodes and attribute values.

export const $ = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Like replaceChildren, for more nodes than a call can take. */
export function fill(parent, nodes) {
  parent.replaceChildren();
  for (const node of nodes) parent.append(node);
}

export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
