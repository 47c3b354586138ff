const table = document.getElementById("marks");
const body = table.tBodies[0];
const rows = [...body.rows];
const heads = [...table.tHead.rows[0].cells];

document.querySelector("input").addEventListener("input", ({ target }) => {
  const wanted = target.value.trim().toLowerCase();
  for (const row of rows) row.hidden = !row.cells[0].textContent.toLowerCase().includes(wanted);
});

heads.forEach((head, column) =>
  head.addEventListener("click", () => {
    const sign = head.ariaSort === "ascending" ? -1 : 1;
    heads.forEach((each) => (each.ariaSort = null));
    head.ariaSort = sign > 0 ? "ascending" : "descending";
    // Rows arrive sorted by name. A cell with no number sorts below zero.
    const keyed = rows.map((row, index) => [column ? parseFloat(row.cells[column].textContent) + 1 || 0 : index, row]);
    body.replaceChildren();
    for (const [, row] of keyed.sort((a, b) => sign * (a[0] - b[0]))) body.append(row);
  }),
);
