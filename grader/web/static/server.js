// The page's one way to the server, which does all the reading and grading.

const { address, draw } = document.querySelector("#answer").dataset;

/** The server's reply. Throws an Error whose message is fit to show. */
export async function post(action, body) {
  const response = await fetch(`${address}/${action}?draw=${draw}`, { method: "POST", body }).catch(() => {
    throw new Error("The server did not answer. If it has stopped, run grade serve again: your draft is kept.");
  });
  if (response.status === 403) throw new Error(await response.text());
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

/** Runs `act` on a click. The second click of a double click is dropped, as is any while `act` is under way. */
export function onPress(root, selector, act) {
  let busy = false;
  root.addEventListener("click", async ({ target, detail }) => {
    const button = target.closest(selector);
    if (!button || busy || detail > 1) return;
    busy = true;
    await act(button).catch(complain);
    busy = false;
  });
}

/** Shows what went wrong or, with no error, takes the notice away. */
export function complain(error) {
  const notice = document.querySelector("#complaint");
  notice.textContent = error?.message ?? "";
  notice.hidden = !error;
  if (error) notice.scrollIntoView({ block: "nearest" });
}

/** `html` must come from the server, which escapes whatever a student typed. */
export function element(tag, className, html = "") {
  return Object.assign(document.createElement(tag), { className, innerHTML: html });
}
