// Indenting Python in a text box. Each function says whether it changed the text.

const INDENT = "    ";

// Unlike setting the value, this command keeps the undo history.
const type = (text) => document.execCommand("insertText", false, text);

/** Starts a new line as far in as this one, or further after a colon. */
export function breakLine(box) {
  const line = box.value.slice(0, box.selectionStart).split("\n").at(-1);
  const deeper = line.trimEnd().endsWith(":") ? INDENT : "";
  return type(`\n${line.match(/^\s*/)[0]}${deeper}`);
}

/** Moves the selected lines in or out. With nothing selected, moving in types an indent at the caret. */
export function indent(box, outward) {
  const { value, selectionStart: from, selectionEnd: to } = box;
  if (from === to && !outward) return type(INDENT);
  const start = value.slice(0, from).lastIndexOf("\n") + 1;
  // A selection that ends just after a line break holds nothing of the next line.
  const end = `${value}\n`.indexOf("\n", Math.max(from, to - 1));
  const lines = value.slice(start, end);
  const moved = outward ? lines.replace(/^( {1,4}|\t)/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
  if (moved === lines) return false;
  box.setSelectionRange(start, end);
  type(moved);
  if (from === to) {
    const caret = Math.max(start, from - (lines.length - moved.length));
    box.setSelectionRange(caret, caret);
  } else {
    box.setSelectionRange(start, start + moved.length);
  }
  return true;
}
