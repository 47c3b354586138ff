const table = document.getElementById("marks");
const form = document.querySelector(".filters");
const heads = [...table.tHead.rows[0].cells];
const filters = [...form.querySelectorAll("[type=checkbox]")];
const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz", "ss", "ae", "oe"];

// The collator knows that ø and ł are letters with a mark, which Unicode's decomposition does not.
const plainLetter = (letter) => LETTERS.find((plain) => collator.compare(plain, letter) === 0) ?? letter;
const folded = (text) => text.normalize("NFKD").replace(/[\p{M}'’]/gu, "").toLowerCase().replace(/[^ -~]/g, plainLetter);

const students = [...table.tBodies[0].rows].map((row) => {
  const name = row.querySelector("a").textContent;
  return { row, name, words: folded(`${name} ${row.dataset.known}`) };
});
students.sort((a, b) => collator.compare(a.name, b.name));

// What is searched for and sorted by stands in the address, so that Back returns to it.
const state = new URLSearchParams(location.hash.slice(1));

function remember(name, value) {
  if (value) state.set(name, value);
  else state.delete(name);
  history.replaceState(null, "", `#${state}`);
}

function filter() {
  const words = folded(state.get("find") ?? "").split(/[\s,]+/);
  const marks = filters.map((box) => box.name).filter((name) => state.has(name));
  for (const student of students) {
    const isFound = words.every((word) => student.words.includes(word));
    student.row.hidden = !isFound || !marks.every((name) => name in student.row.dataset);
  }
  const shown = students.filter((student) => !student.row.hidden).length;
  form.querySelector("output").value = shown < students.length ? `${shown} of ${students.length}` : "";
}

function sort() {
  const column = Number(state.get("sort"));
  const sign = state.has("down") ? -1 : 1;
  heads.forEach((head) => (head.ariaSort = null));
  heads[column].ariaSort = sign > 0 ? "ascending" : "descending";
  const score = (row) => parseFloat(row.cells[column].textContent);
  const keyed = students.map(({ row }, place) => ({ row, key: column ? score(row) : place }));
  for (const each of keyed) if (Number.isNaN(each.key)) each.key = -1; // no number sorts below zero
  table.tBodies[0].replaceChildren();
  for (const { row } of keyed.sort((a, b) => sign * (a.key - b.key))) table.tBodies[0].append(row);
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", ({ target }) => {
  remember(target.name, target.type === "checkbox" ? target.checked : target.value);
  filter();
});
heads.forEach((head, column) =>
  head.addEventListener("click", () => {
    remember("down", head.ariaSort === "ascending");
    remember("sort", column);
    sort();
  }),
);

form.elements.find.value = state.get("find") ?? "";
for (const box of filters) box.checked = state.has(box.name);
filter();
sort();
