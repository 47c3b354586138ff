// One box for an answer: it grows, numbers its lines, previews maths and takes marks line by line.

import { breakLine, indent } from "./indent.js";
import { element, post } from "./server.js";

const PREVIEW_DELAY_MS = 120;
const COMPLAINT_DELAY_MS = 700; // half-typed maths is seldom readable, so wait before saying so
const MAX_NUMBERED_LINES = 2000;
const WORST_FIRST = ["incorrect", "invalid", "error", "review", "partial", "correct"];

export class Field {
  constructor(root) {
    this.form = root.dataset.form;
    this.part = root.dataset.of;
    [this.box, this.gutter, this.preview] = ["textarea", ".gutter", ".preview"].map((s) => root.querySelector(s));
    this.leastRows = this.box.rows;
    this.box.addEventListener("input", () => this.changed());
    this.box.addEventListener("keydown", (event) => this.pressed(event));
    this.restart = root.querySelector(".starter button");
    this.restart?.addEventListener("click", () => this.swapStarter());
    this.changed();
  }

  get lines() {
    return this.box.value.split("\n");
  }

  changed() {
    const lines = this.lines.slice(0, MAX_NUMBERED_LINES);
    this.box.rows = Math.max(this.leastRows, lines.length);
    // The gutter holds an unseen copy of a proof's lines, which wraps as they do and so keeps the numbers level.
    const copy = (line) => Object.assign(element("li", ""), { textContent: this.form === "lines" ? line : "" });
    this.gutter?.replaceChildren(...lines.map(copy));
    if (this.restart) {
      const untouched = this.box.value === this.box.defaultValue;
      this.restart.textContent = untouched ? "Put my answer back" : "Back to the starter";
      this.restart.hidden = untouched && !this.setAside;
    }
    if (!this.preview) return;
    clearTimeout(this.timer);
    this.preview.classList.add("stale");
    this.timer = setTimeout(() => this.typeset(), PREVIEW_DELAY_MS);
  }

  /** The starter for the answer, or the answer back for the starter. */
  swapStarter() {
    const untouched = this.box.value === this.box.defaultValue;
    if (!untouched) this.setAside = this.box.value;
    this.box.value = untouched ? this.setAside : this.box.defaultValue;
    this.box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  pressed(event) {
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter" && !event.shiftKey && this.form === "line") {
      event.preventDefault();
      this.goOn();
    } else if (this.form === "code" && event.key === "Enter") {
      if (breakLine(this.box)) event.preventDefault();
    } else if (this.form === "code" && event.key === "Tab" && !this.leaving) {
      if (indent(this.box, event.shiftKey)) event.preventDefault();
    }
    if (event.key !== "Shift") this.leaving = event.key === "Escape"; // Escape, then Tab, moves on
  }

  /** To the next part or, from the last, to checking. */
  goOn() {
    const inputs = [...this.box.form.querySelectorAll('[name^="answer"]')];
    const next = inputs[inputs.indexOf(this.box) + 1];
    if (next) next.focus();
    else this.box.form.requestSubmit();
  }

  async typeset() {
    clearTimeout(this.timer);
    const text = this.box.value;
    const reply = await post("preview", new URLSearchParams({ part: this.part, text })).catch(() => ({ lines: [] }));
    if (text !== this.box.value) return;
    const show = (...children) => {
      this.preview.replaceChildren(...children);
      this.preview.classList.remove("stale");
    };
    if (reply.unreadable) {
      this.timer = setTimeout(() => show(element("div", "unreadable", reply.unreadable)), COMPLAINT_DELAY_MS);
    } else if (this.form === "line") {
      show(...reply.lines.map((line) => element("div", "read", line)));
    } else {
      show(...this.lines.flatMap((typed, i) => (typed.trim() ? [this.step(i + 1, typed, reply.lines[i])] : [])));
    }
  }

  step(number, typed, maths) {
    const formula = element("div", "maths", maths);
    if (!maths) formula.textContent = typed;
    const step = element("div", "step");
    step.dataset.line = number;
    step.append(element("span", "mark"), formula, element("div", "said"));
    return step;
  }

  /** Put each check that is about a line on that line. */
  async mark(checks) {
    if (this.form === "lines") await this.typeset();
    const rank = (check) => WORST_FIRST.indexOf(check.status);
    for (const check of checks.filter(({ line }) => line).sort((p, q) => rank(q) - rank(p))) {
      const step = this.preview?.querySelector(`[data-line="${check.line}"]`);
      for (const place of [this.gutter?.children[check.line - 1], step, step?.firstChild]) {
        if (place) place.dataset.status = check.status;
      }
      if (step && check.status !== "correct") step.lastChild.insertAdjacentHTML("afterbegin", check.html);
    }
  }
}
