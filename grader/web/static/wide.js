// Marks each formula, table or block of code that is wider than its place, since a phone shows no scroll bar.

const WIDE = ".formula, .inline-formula, .prose > table, pre";
const SLACK = 4; // pixels; an italic letter may lean out of its box

function mark(box) {
  const hidden = box.scrollWidth - box.clientWidth;
  if (hidden <= SLACK) return box.removeAttribute("data-more");
  const sides = [];
  if (box.scrollLeft > SLACK) sides.push("left");
  if (box.scrollLeft < hidden - SLACK) sides.push("right");
  box.dataset.more = sides.join(" ");
}

const markAll = () => document.querySelectorAll(WIDE).forEach(mark);
new MutationObserver(markAll).observe(document.body, { childList: true, subtree: true });
addEventListener("resize", markAll);
addEventListener("toggle", markAll, true);
addEventListener("scroll", ({ target }) => target.matches?.(WIDE) && mark(target), true);
markAll();
