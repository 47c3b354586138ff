// A file that is checked in place of the code box.
// A page cannot read a file again once it has changed on disk, so each check needs it to be chosen anew.

export class Attachment {
  /** `check(file)` is called for each file that is chosen or dropped, and `detached()` when the box is back. */
  constructor(field, check, detached) {
    this.field = field;
    [this.picker, this.note] = ['[type="file"]', ".attached"].map((selector) => field.querySelector(selector));
    const take = (file) => {
      if (!file) return;
      this.show(file.name, `${file.name} was sent as it was just now. After you change it, Check asks for it again.`);
      this.picker.value = "";
      check(file);
    };
    this.picker.addEventListener("change", () => take(this.picker.files[0]));
    this.note.querySelector("button").addEventListener("click", () => {
      this.show("", "");
      field.querySelector("textarea").focus();
      detached();
    });
    for (const name of ["dragover", "dragleave", "drop"]) {
      // Anywhere on the page, since a near miss would otherwise open the file in its place.
      document.addEventListener(name, (event) => {
        if (!event.dataTransfer.types.includes("Files")) return;
        event.preventDefault();
        field.classList.toggle("dropping", name === "dragover");
        if (name === "drop") take(event.dataTransfer.files[0]);
      });
    }
  }

  show(name, words) {
    this.name = name;
    this.note.hidden = !name;
    this.note.firstElementChild.textContent = words;
    this.field.classList.toggle("replaced", Boolean(name));
  }

  askAgain() {
    this.show(this.name, `Choose or drop ${this.name} again, so that what is on disk now is checked.`);
    this.picker.click();
  }
}
