// Keeps what is typed in the browser. Each input has a key of its own, so one tab never writes over another's work.

const isBox = (input) => input.type === "textarea";

/** `changed(input)` is called when another tab has put something else in an input. */
export function keepDrafts(form, changed) {
  const inputs = [...form.querySelectorAll('[name^="answer"]')];
  const keyOf = (input) => `${form.dataset.draft}/${input.name}`;

  function save({ target }) {
    if (!inputs.includes(target)) return;
    const draft = isBox(target) ? [target.value] : new FormData(form).getAll(target.name);
    try {
      localStorage.setItem(keyOf(target), JSON.stringify(draft));
    } catch {
      // With storage full or turned off, the answer can still be checked.
    }
  }

  /** Returns whether the input changed. */
  function restore(input) {
    let draft;
    try {
      draft = JSON.parse(localStorage.getItem(keyOf(input)));
    } catch {
      // As above.
    }
    if (!Array.isArray(draft)) return false;
    const [property, kept] = isBox(input) ? ["value", draft[0] ?? ""] : ["checked", draft.includes(input.value)];
    if (input[property] === kept) return false;
    input[property] = kept;
    return true;
  }

  inputs.forEach(restore);
  form.addEventListener("input", save);
  const follow = (some) => some.filter(restore).forEach(changed);
  addEventListener("storage", ({ key }) => follow(inputs.filter((input) => keyOf(input) === key)));
  addEventListener("pageshow", ({ persisted }) => persisted && follow(inputs));
}
