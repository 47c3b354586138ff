// Sends an answer. While the server works on it, shows what it is doing and offers to stop.

import { post } from "./server.js";

const POLL_MS = 500;
const working = document.querySelector("#working");
let current = null; // the name of the check under way

const about = (check) => new URLSearchParams({ check });
export const stop = () => current && post("stop", about(current)).catch(() => {});
working.querySelector("button").addEventListener("click", stop);

/** The server's reply, as `post` gives it. */
export async function send(body) {
  const name = (current = crypto.randomUUID());
  const began = Date.now();
  body.set("check", name);
  const timer = setInterval(async () => {
    const { news } = await post("news", about(name)).catch(() => ({}));
    if (current !== name) return;
    working.querySelector("span").textContent = news || `Checking… ${Math.round((Date.now() - began) / 1000)} s`;
    if (!working.hidden) return;
    working.hidden = false;
    working.scrollIntoView({ block: "nearest" });
  }, POLL_MS);
  try {
    return await post("answer", body);
  } finally {
    clearInterval(timer);
    if (current === name) {
      current = null;
      working.hidden = true;
    }
  }
}
