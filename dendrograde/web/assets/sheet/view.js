// A whole sheet on the page: each exercise's statement, pictures and cards, kept in step with a session.

let viewsMade = 0;

// Options: `root` (where to show it; by default the whole screen), `readOnly`, and `offer` (see offers.js).
function showSheet(session, { root = byId("sheet"), readOnly = false, offer } = {}) {
  const view = new SheetView(session, readOnly, offer);
  setChildren(root, view.element);
  view.draw();
  return view;
}

class SheetView {
  constructor(session, readOnly, offer) {
    Object.assign(this, { session, readOnly, offers: offer && new Offers(this, offer) });
    const prefix = `sheet${(viewsMade += 1)}`;
    const editors = session.sheet.exercises.map((_, index) => new Editor(session, index, `${prefix}-${index}`));
    this.panels = editors
      .filter((editor) => !editor.asks.void)
      .map((editor) => ({
        editor,
        pictures: new Pictures(editor, readOnly),
        cards: el("fieldset", { disabled: readOnly }),
      }));
    const listeners = { onkeydown: (event) => this.pressed(event), onfocusin: (event) => this.focused(event.target) };
    this.element = el(
      "div",
      { class: "work", ...listeners },
      editors.map((editor) => this.section(editor)),
    );
    session.onChange((change) => this.changed(change));
  }

  section(editor) {
    const { title, html } = editor.exercise;
    const panel = this.panels.find((each) => each.editor === editor);
    if (!panel) return el("section", {}, card(title, el("p", {}, "This exercise has been withdrawn.")));
    const columns = el("div", { class: "columns" }, panel.pictures.element, panel.cards);
    return el("section", {}, card(title, rendered(html, { class: "statement" })), columns);
  }

  get controls() {
    return this.panels.flatMap((panel) => panel.editor.controls);
  }

  controlOf(element) {
    return this.controls.find((control) => control.element === element);
  }

  changed(change) {
    if (change === "saved" || !this.element.isConnected) return;
    say("");
    if (change === "value") this.refresh();
    else this.draw();
  }

  // Builds the controls again, leaving the focus and each table's scrolling where they were.
  draw() {
    const focused = document.activeElement;
    const scrolled = [...this.element.querySelectorAll(".scroll[id]")].map((each) => [each.id, each.scrollLeft]);
    for (const { editor, cards } of this.panels) setChildren(cards, editor.cards());
    this.refresh();
    for (const [id, left] of scrolled) byId(id)?.scrollTo(left, 0);
    if (!focused || focused.isConnected) return;
    const sameCard = focused.id.split("-").slice(0, 3).join("-");
    const heir = byId(focused.id) ?? this.element.querySelector(`:is(input, select)[id^="${sameCard}-"]`);
    (heir ?? this.controls.findLast((control) => control.accept)?.element)?.focus({ preventScroll: true });
  }

  refresh() {
    for (const { editor, pictures } of this.panels) {
      pictures.picked = "";
      editor.refresh();
    }
    this.showMarks([]);
  }

  showMarks(marks, unreadable = []) {
    for (const control of this.controls) {
      control.mark = unreadableMark(control, unreadable) ?? worstMark(control, marks);
      showSign(control, control.mark);
    }
    for (const { editor, pictures } of this.panels) {
      const wrong = marks.filter(
        (mark) => mark.exercise === editor.exercise.name && mark.kind === "branch" && mark.verdict === "wrong",
      );
      pictures.wrongBranches = wrong.map((mark) => clusterNamed(editor.exercise, mark.clusters.flat()));
      pictures.draw();
    }
  }

  pressed(event) {
    if (event.isComposing || this.readOnly) return;
    undoByKey(this.session, event);
    const takesOffer = this.offers && event.key === "Enter" && event.target.matches("input, select");
    if (!takesOffer) return moveByKey(this.element, event);
    event.preventDefault();
    this.offers.enter();
  }

  focused(element) {
    const control = this.controlOf(element);
    if (!control) return;
    this.lastControl = control;
    const fault = control.mark && isFault(control.mark) && control.mark.message;
    setChildren(byId("context"), fault || control.context?.());
    this.offers?.show(control);
  }

  focusFirst() {
    this.element.querySelector("input, select")?.focus({ preventScroll: true });
  }
}
