// Keys and clicks. The server draws every view and does all the marking; a key presses the control that names it.

const find = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const nextPoint = () => find('.point[data-status="review"]');

function say(text, failed = false) {
  find("#said").textContent = text;
  find("#said").classList.toggle("failed", failed);
}

async function ask(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw new Error("The server did not answer, so that was not stored. Run grade review again: earlier decisions are kept.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

const post = async (address, body = {}) => (await ask(address, { method: "POST", body: JSON.stringify(body) })).json();

async function show(address) {
  const html = await (await ask(address)).text();
  find("#page").replaceWith(new DOMParser().parseFromString(html, "text/html").querySelector("#page"));
  arrive();
}

function arrive() {
  history.replaceState(null, "", find("#page").dataset.here);
  nextPoint()?.classList.add("next");
  scrollTo(0, 0);
  // On a narrow screen the question stands above the answer, and has been read already.
  if (find("#group")?.getBoundingClientRect().top > innerHeight / 2) find("#group").scrollIntoView({ behavior: "instant" });
}

// A key pressed while the next answer loads is dropped: it would mark something that nobody has seen.
async function busy(work) {
  if (document.body.ariaBusy) return;
  document.body.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    say(error.message, true);
  } finally {
    document.body.ariaBusy = null;
  }
}

async function decide(ruling) {
  const { problem, seen, onward } = find("#group").dataset;
  const members = all('[name="items"]');
  const left = members.find((box) => !box.checked);
  const reply = await post("decide", {
    ...ruling,
    problem,
    seen: JSON.parse(seen),
    items: members.filter((box) => box.checked).map((box) => box.value),
    comment: find("#comment").value,
    example: Boolean(find("#example")?.checked),
  });
  const here = new URLSearchParams(find("#page").dataset.here);
  if (reply.onward && left) here.set("at", left.value);
  await show(reply.onward && !left ? onward : `?${here}`);
  say(reply.said, !reply.onward);
}

function rule(point, met) {
  point.dataset.ruled = "";
  point.dataset.status = point.querySelector(".mark").dataset.status = met ? "correct" : "incorrect";
  point.classList.remove("next");
  nextPoint()?.classList.add("next");
  nextPoint()?.scrollIntoView({ block: "nearest" });
  find("#save").hidden = false;
}

function savePoints() {
  const rulings = all(".point[data-ruled]").map(({ dataset }) => [dataset.name, dataset.status === "correct"]);
  return decide({ points: Object.fromEntries(rulings) });
}

async function ruleNext(met) {
  if (nextPoint()) rule(nextPoint(), met);
  if (!nextPoint()) await savePoints();
}

const actions = {
  met: () => ruleNext(true),
  unmet: () => ruleNext(false),
  toggle: (point) => rule(point, point.dataset.status !== "correct"),
  save: () => (find("#score").value ? decide({ score: find("#score").value }) : savePoints()),
  reuse() {
    const earlier = all("#comments option").map((option) => option.value);
    find("#comment").value = earlier[earlier.indexOf(find("#comment").value) + 1] ?? "";
  },
  async undo() {
    const { said, ...place } = await post("undo");
    const shown = Object.fromEntries(new URLSearchParams(find("#page").dataset.here));
    await show(`?${new URLSearchParams({ ...shown, ...place })}`);
    say(said);
  },
};

document.addEventListener("click", (event) => {
  const control = event.target.closest('button, a[href^="?"]');
  if (!control) return;
  event.preventDefault();
  control.blur(); // or Enter would press it again
  if (control.href) busy(() => show(control.href).then(() => say("")));
  else if (control.dataset.score) busy(() => decide({ score: control.dataset.score }));
  else busy(() => actions[control.dataset.do](control));
});

document.addEventListener("input", ({ target }) => {
  if (target.id === "score") find("#save").hidden = false;
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const { target, key } = event;
  if (target.matches("#comment, #score")) {
    if (key === "Enter" || key === "Escape") target.blur();
    if (key === "Enter" && target.id === "score") busy(actions.save);
    return;
  }
  if (event.repeat || document.body.ariaBusy || (key === "Enter" && target.matches("a, button"))) return;
  const control = all("[data-key]").find((each) => each.dataset.key === key.toLowerCase() && !each.hidden);
  if (!control) return;
  event.preventDefault();
  if (control.matches("#comment, #score")) control.focus();
  else control.click();
});

arrive();
