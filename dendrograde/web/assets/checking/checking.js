// Checking the work, as far as the sheet allows: marks on the controls, hints in stages, and the whole feedback.

class Checking {
  // `onChecked(reply)` is told of each check.
  constructor(view, onChecked) {
    Object.assign(this, { view, onChecked, hint: 0, session: view.session });
    this.panel = el("section", { id: "feedback", class: "card", hidden: "" });
    view.element.after(this.panel);
    this.session.onChange((change) => change !== "saved" && this.forget());
  }

  // What was said of the old work is not true of the new.
  forget() {
    this.hint = 0;
    this.panel.hidden = true;
  }

  buttons(isPrimary = false) {
    const { hasHints } = this.session.sheet;
    const check = button("Check", () => this.check(1), { class: isPrimary && "primary" });
    const nextHint = button([onWide("Next "), "hint"], () => this.check(Math.min(this.hint + 1, 4)), {
      "aria-label": "Next hint",
    });
    return [hasHints && nextHint, check];
  }

  // Printed feedback tells no more than the hints that were asked for.
  printButton() {
    return button("Print feedback", async () => {
      if (!(await this.check(this.hint || 1, true))) return;
      document.body.classList.add("only-feedback");
      addEventListener("afterprint", () => document.body.classList.remove("only-feedback"), { once: true });
      print();
    });
  }

  // False if the work changed while it was being checked.
  async check(hint, wantsFeedback = false) {
    const answer = this.session.text();
    const reply = await askPython("check", { answer, hint, feedback: wantsFeedback ? "yes" : "" });
    if (answer !== this.session.text() || !this.view.element.isConnected) return false;
    this.hint = hint;
    this.view.showMarks(reply.marks, reply.unreadable);
    say(reply.advice);
    this.panel.hidden = !reply.html;
    setChildren(this.panel, rendered(reply.html ?? ""));
    this.view.element
      .querySelector("[data-verdict=wrong], [data-verdict=unreadable]")
      ?.scrollIntoView({ block: "nearest" });
    this.onChecked?.(reply);
    return true;
  }
}
