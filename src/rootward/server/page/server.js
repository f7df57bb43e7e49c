// Calls to the service, and the look that it shares with the library's pictures.

export async function post(route, request) {
  const body = JSON.stringify(request);
  const headers = { "Content-Type": "application/json" };
  const reply = await fetch(route, { method: "POST", headers, body }).catch(() => {
    throw new Error("the server does not answer. Your labels are kept in this browser");
  });
  if (!reply.ok) throw new Error((await reply.json()).error);
  return request.format ? reply.text() : reply.json();
}

/** A `post` whose promise never settles once a later call has been made. */
export function latestOnly() {
  let latest;
  return (route, request) => {
    const call = (latest = post(route, request));
    return new Promise((done, fail) =>
      call.then((value) => call === latest && done(value), (fault) => call === latest && fail(fault)));
  };
}

export const look = await (await fetch("editor/look")).json();

export const classOf = (rated) => look.classes.findIndex(({ label }) => label === rated.label);

export function paint(element, rated) {
  const { fill, ink } = look.classes[classOf(rated)];
  Object.assign(element.style, { background: fill, color: ink });
  return element;
}

export function showVerdict(element, rated) {
  const score = Number(rated.score.toFixed(2));
  paint(element, rated).textContent = `${score < 0 ? "" : "+"}${score.toFixed(2)} ${rated.label}`;
}
