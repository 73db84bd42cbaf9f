// The controls of one exercise. The files named `..._cards.js` arrange them.
//
// Every control has a `place`, `{kind, step, round, clusters}`, in the terms of the marker's marks.

const LONGEST_VALUE = 1000;

class Editor {
  constructor(session, index, prefix) {
    Object.assign(this, { session, index, prefix, exercise: session.sheet.exercises[index] });
    this.asks = this.exercise.asks;
  }

  get work() {
    return this.session.works[this.index];
  }

  name(cluster) {
    return nameOf(this.exercise, cluster);
  }

  named(clusters) {
    return clusters.map((cluster) => [cluster, this.name(cluster)]);
  }

  cell(a, b) {
    return cellText(this.session.sheet, this.session.works, this.index, a, b);
  }

  edit(change, typingIn) {
    this.session.edit((works) => change(works[this.index]), typingIn);
  }

  cards() {
    this.controls = [];
    this.echoes = [];
    this.cardCount = 0;
    return [startCard(this), stepCards(this), this.exercise.questions.map((question) => questionCard(this, question))];
  }

  // `content()` is called once the card is counted, so that its controls' ids are the same after a redraw.
  card(title, content, tools) {
    this.cardCount += 1;
    return el("div", { class: "card" }, el("div", { class: "card-head" }, el("h3", {}, title), tools?.()), content());
  }

  id(name) {
    return `${this.prefix}-${this.cardCount}-${name}`;
  }

  // `accept(value)` enters an offered value, and `context()` says what the control is about.
  register(element, place, { accept, context } = {}) {
    this.controls.push({
      element,
      place: { step: 0, round: 0, clusters: [], ...place },
      accept,
      context,
      editor: this,
    });
    return el("span", { class: "control" }, element);
  }

  // An element whose text follows the work as it is typed.
  echo(element, text) {
    this.echoes.push(() => (element.textContent = text()));
    return element;
  }

  refresh() {
    for (const echo of this.echoes) echo();
  }

  // A box for `work[table][key]`. An unseen copy of its text makes it grow, and is what gets printed.
  box(label, table, key, place, context, tag = "input") {
    const id = this.id(`${table}-${key}`);
    const set = (text) => this.edit((work) => (work[table][key] = text), id);
    const limit = tag === "input" && { ...AS_TYPED, size: 1, maxlength: LONGEST_VALUE, enterkeyhint: "next" };
    const input = el(tag, { id, "aria-label": label, oninput: () => set(input.value), ...limit });
    input.value = this.work[table][key] ?? "";
    const control = this.register(input, place, { accept: (text) => set((input.value = text)), context });
    control.classList.add("box", `for-${tag}`);
    control.append(this.echo(el("span", { class: "copy", "aria-hidden": "true" }), () => input.value));
    return control;
  }

  // `set(work, value)` makes the change.
  menu(name, label, options, chosen, set, place, accept) {
    const onchange = () => this.edit((work) => set(work, menu.value));
    const menu = select([["", "…"], ...options], chosen, { id: this.id(name), "aria-label": label, onchange });
    return this.register(menu, place, { accept });
  }

  // Rows are `[name, cells]`.
  table(name, columns, rows) {
    const heading = (scope, text) => el("th", { scope }, el("span", {}, wrapping(text)));
    const head = el(
      "tr",
      {},
      el("td"),
      columns.map((text) => heading("col", text)),
    );
    const body = rows.map(([text, cells]) =>
      el(
        "tr",
        {},
        heading("row", text),
        cells.map((cell) => el("td", {}, cell)),
      ),
    );
    const table = el("table", { class: columns.length > 7 ? "entry large" : "entry" }, head, body);
    return el("div", { class: "scroll", id: this.id(name), tabindex: table.querySelector("input") ? null : 0 }, table);
  }

  triangle(name, clusters, cell) {
    const rows = clusters
      .slice(1)
      .map((row, i) => [this.name(row), clusters.slice(0, i + 1).map((column) => cell(row, column))]);
    return this.table(
      name,
      clusters.slice(0, -1).map((cluster) => this.name(cluster)),
      rows,
    );
  }

  // A choice that needs no making.
  told(text) {
    return el("span", { class: "told" }, wrapping(text));
  }

  // A cell that was given, or typed earlier.
  carried(a, b) {
    return this.echo(el("span", { class: "carried" }), () => tidied(this.cell(a, b)));
  }
}
