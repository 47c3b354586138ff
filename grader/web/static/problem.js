// A problem's page: sends the answer, and shows what comes back beside the answer that it is about.

import { Attachment } from "./attachment.js";
import { send, stop } from "./checking.js";
import { keepDrafts } from "./drafts.js";
import { Field } from "./field.js";
import { complain, onPress, post } from "./server.js";

const form = document.querySelector("#answer");
const verdict = document.querySelector("#verdict");
const held = () => String(new URLSearchParams(new FormData(form))); // all that is typed and picked
let latest = 0; // counts the checks, so that a reply never stands over a later one's
let checking = null; // what the form held when the check under way was sent

function markParts(checks, current) {
  for (const part of form.querySelectorAll("[data-part]")) {
    const check = checks.find(({ name }) => name === part.dataset.part);
    part.dataset.status = check?.status ?? "";
    if (!current) part.removeAttribute("data-status");
    part.querySelector(":scope > .said").innerHTML = check && check.status !== "missing" ? check.html : "";
  }
}

/** `sent` is what the form held when the server was asked. */
async function show(reply, sent) {
  if (!reply.html) return;
  const current = reply.current && sent === held();
  markParts(reply.checks, current);
  verdict.innerHTML = reply.html;
  verdict.classList.toggle("stale", !current);
  document.querySelector("#record").innerHTML = reply.record;
  const mark = document.querySelector('.side [aria-current="page"] .mark');
  if (reply.standing) Object.assign(mark, { ariaLabel: reply.standing }).dataset.status = reply.standing;
  if (current && !attachment?.name) await fields.find((field) => !field.part)?.mark(reply.checks);
}

/** A check of a changed answer takes over from one that is under way. */
async function check(file) {
  const sent = held();
  if (!file && checking === sent) return;
  stop();
  const number = ++latest;
  const body = new FormData(form);
  if (file) body.set("file", file);
  checking = sent;
  form.ariaBusy = "true";
  verdict.classList.add("stale");
  complain(null);
  try {
    const reply = await send(body);
    if (number !== latest) return;
    // The student may have gone back to the box while their file was being checked.
    await show({ ...reply, current: Boolean(file) === Boolean(attachment?.name) }, sent);
    verdict.querySelector(".result").scrollIntoView({ block: "nearest" });
  } catch (error) {
    if (number === latest) complain(error);
  }
  if (number !== latest) return;
  checking = null;
  form.ariaBusy = "false";
}

function edited(input) {
  verdict.classList.add("stale");
  input?.closest("[data-part]")?.removeAttribute("data-status");
}

keepDrafts(form, (input) => {
  fields.find((field) => field.box === input)?.changed();
  edited(input);
});
const fields = [...form.querySelectorAll(".field:not(.choice)")].map((root) => new Field(root));
const takesFiles = form.querySelector(".field:has(.attached)");
const attachment = takesFiles && new Attachment(takesFiles, check, edited);

form.addEventListener("input", ({ target }) => edited(target));
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!attachment?.name) check();
  else if (checking === null) attachment.askAgain();
});
form.querySelector('[type="submit"]').addEventListener("click", (event) => {
  if (event.detail > 1) event.preventDefault(); // a double click is one attempt
});
onPress(form, "#hint", async (button) => {
  const reply = await post("hint");
  const hints = document.querySelector("#hints");
  hints.innerHTML = reply.html;
  hints.lastElementChild.scrollIntoView({ block: "nearest" });
  button.hidden = !reply.more;
});
onPress(document, "[data-redraw]", async (button) => {
  await post("redraw", new URLSearchParams({ to: button.dataset.redraw }));
  location.reload();
});
onPress(verdict, "[data-right]", async (button) => {
  const body = new FormData(form);
  body.set("right", button.dataset.right);
  body.set("about", button.value);
  const sent = held();
  await show(await post("mark", body), sent);
});

// Bring this problem into view in the side list, without moving the page.
const side = document.querySelector(".side");
side.scrollTop = side.querySelector('[aria-current="page"]').offsetTop - side.clientHeight / 2;

const restored = held();
post("recall", new FormData(form)).then((reply) => latest || show(reply, restored), () => {});
