// Offering a value for the empty control that has the focus, which Enter accepts. It is for typing in paper scripts.
//
// `offer(place)` gives text for a box or an option, a list of clusters (as lists of labels), or null.

class Offers {
  constructor(view, offer) {
    Object.assign(this, { view, offer, keys: Promise.resolve() });
  }

  isEmpty({ element }) {
    const isTicked = element.type === "checkbox" || element.type === "radio";
    return isTicked ? !element.closest(".card").querySelector(":checked:is(input)") : !element.value;
  }

  async valueFor(control) {
    if (!control?.accept || !this.isEmpty(control)) return null;
    const { exercise } = control.editor;
    const { kind, step, round, clusters } = control.place;
    const place = {
      exercise: exercise.name,
      kind,
      step,
      round,
      clusters: clusters.map((cluster) => labelsOf(exercise, cluster)),
    };
    const value = await this.offer(place);
    return Array.isArray(value) ? value.map((labels) => clusterNamed(exercise, labels)) : value;
  }

  async show(control) {
    const value = await this.valueFor(control);
    if (value == null || document.activeElement !== control.element) return;
    const text = Array.isArray(value)
      ? value.map((cluster) => control.editor.name(cluster)).join(" + ") || "none"
      : value;
    if (control.element.type === "text") control.element.placeholder = text;
    setChildren(byId("context"), `Enter accepts ${text}`);
  }

  // Keys wait their turn, so Enter can be held down while the offers are still on their way.
  enter() {
    this.keys = this.keys
      .catch(() => null)
      .then(async () => {
        const control = this.view.controlOf(document.activeElement);
        if (!control) return;
        const value = await this.valueFor(control);
        if (value != null && this.isEmpty(control)) control.accept(value);
        if (document.activeElement.id !== control.element.id) return;
        goTo(controlsAfter(this.view.element, control.element.id).find((each) => this.isEmpty({ element: each })));
      });
  }
}
