// The cards in which one exercise is worked. Each control's id says which mark belongs on it.

const markId = (index, kind, step = 0, round = 0, cluster = "") => `e${index}-${kind}-${step}-${round}-${cluster}`;
const control = (input) => el("span", { class: "control" }, input);

class Editor {
  // `onEdit(reshapes)` is told of every change, and whether the cards must be built again.
  constructor(sheet, index, onEdit) {
    Object.assign(this, { sheet, index, onEdit, exercise: sheet.exercises[index], work: sheet.works[index] });
    this.asks = this.exercise.asks;
  }

  name(cluster) {
    return nameOf(this.exercise, cluster);
  }

  id(...place) {
    return markId(this.index, ...place);
  }

  input(id, label, store, key) {
    const oninput = (event) => {
      store[key] = event.target.value;
      this.onEdit(false);
    };
    const typing = { autocomplete: "off", autocapitalize: "off", spellcheck: "false", maxlength: 1000 };
    return control(el("input", { id, "aria-label": label, value: store[key] ?? "", oninput, ...typing }));
  }

  choice(id, label, options, chosen, set) {
    const onchange = (event) => {
      set(event.target.value);
      this.onEdit(true);
    };
    return control(select([["", "…"], ...options], chosen, { id, "aria-label": label, onchange }));
  }

  named(clusters) {
    return clusters.map((cluster) => [cluster, this.name(cluster)]);
  }

  cards() {
    const { asks, exercise } = this;
    const points = range(exercise.labels.length).map(String);
    const isInherited = asks.sharesStart && asks.givenApplies === this.sheet.exercises[this.index - 1]?.asks.givenApplies;
    const isTyped = !(exercise.given && asks.givenApplies) && !isInherited;
    const title = asks.start || !isTyped ? "Starting matrix" : "Starting matrix (for your own use: not marked)";
    const tip = "Enter moves to the next cell, and the arrow keys move around. Type 2.83, 7/3, sqrt(8) or 2√2.";
    return [
      this.card(title, isTyped && el("p", { class: "muted tip" }, tip), this.matrix(points, 0, () => isTyped)),
      stepsOf(exercise, this.work).map((step, i) => this.stepCard(step, i + 1)),
      asks.cutHeight !== null && this.cutCard("cut_height", `The clusters at height ${asks.cutHeight}`, points.length),
      asks.cutCount && this.cutCard("cut_count", `The ${asks.cutCount} clusters`, asks.cutCount),
      asks.cophenetic && this.copheneticCard(),
    ];
  }

  card(title, ...content) {
    return el("div", { class: "card" }, el("h3", {}, title), content);
  }

  table(columns, rows) {
    const head = el("tr", {}, el("td"), columns.map((name) => el("th", { scope: "col" }, name)));
    const body = rows.map(([name, cells]) => el("tr", {}, el("th", { scope: "row" }, name), cells.map((cell) => el("td", {}, cell))));
    return scrolling(el("table", { class: columns.length > 8 ? "entry large" : "entry" }, head, body));
  }

  // A lower triangle. Cells that are not new show what was there before.
  matrix(clusters, step, isNew) {
    const cell = (a, b) => {
      const label = `${step ? `Step ${step}: ` : ""}${this.name(a)} to ${this.name(b)}`;
      if (isNew(a, b)) return this.input(this.id("cell", step, 0, joined(a, b)), label, this.work.values, cellKey(a, b));
      return el("span", { "data-carries": `${this.index} ${a} ${b}` });
    };
    const rows = clusters.slice(1).map((a, i) => [this.name(a), clusters.slice(0, i + 1).map((b) => cell(a, b))]);
    return this.table(clusters.slice(0, -1).map((cluster) => this.name(cluster)), rows);
  }

  stepCard(step, number) {
    const title = `Step ${number}${step.isAsked ? "" : " (only for the dendrogram)"}`;
    return this.card(title, this.asks.divisive ? this.split(step, number) : this.merge(step, number));
  }

  heightField(kind, label, step, number) {
    return step.cluster && field(label, this.input(this.id(kind, number), `Step ${number}: ${kind}`, this.work.heights, step.cluster));
  }

  merge(step, number) {
    const side = (i, label) => {
      const set = (cluster) => choose(this.work, step, step.choice.map((old, j) => (i === j ? cluster : old)));
      const options = this.named(step.open.filter((cluster) => cluster !== step.choice[1 - i]));
      return field(label, this.choice(this.id("merge", number, i), `Step ${number}: ${label.toLowerCase()}`, options, step.choice[i], set));
    };
    const forced = el("p", {}, `Merge ${step.open.map((cluster) => this.name(cluster)).join(" with ")}.`);
    const sides = step.isForced ? forced : [side(0, "Merge"), side(1, "With")];
    const hasMatrix = step.after?.length > 1;
    return [
      el("div", { class: "fields" }, sides, this.heightField("height", "Height", step, number)),
      hasMatrix && !(step.isAsked && this.asks.updates) && el("p", { class: "muted" }, "This matrix is for your own use: it is not marked."),
      hasMatrix && this.matrix(step.after, number, (a, b) => a === step.cluster || b === step.cluster),
    ];
  }

  split(step, number) {
    const set = (cluster) => choose(this.work, step, [cluster]);
    const chooser = step.isForced
      ? el("p", {}, `Split ${this.name(step.cluster)}.`)
      : field("Split", this.choice(this.id("split", number), `Step ${number}: split`, this.named(step.open), step.cluster, set));
    const halves = step.parts && el("span", { id: this.id("halves", number) }, step.parts.map((half) => this.name(half)).join(" + "));
    return [
      el("div", { class: "fields" }, chooser, this.heightField("diameter", "Diameter", step, number)),
      step.rounds.length ? this.rounds(step, number) : pointsOf(step.cluster).length > 2 && this.leavers(step, number),
      halves && el("p", {}, "The halves are ", control(halves)),
    ];
  }

  rounds({ cluster, rounds }, number) {
    const points = pointsOf(cluster).map(String);
    const rows = rounds.map(({ rest, splinter, move }, i) => {
      const where = `Step ${number}, round ${i + 1}`;
      const left = pointsOf(rest).map(String);
      const value = (point) =>
        this.input(this.id("average", number, i + 1, point), `${where}: ${this.name(point)}`, this.work.values, roundKey(cluster, splinter, point));
      const options = [...this.named(left), ...(i ? [["none", "none"]] : [])];
      const set = (point) => (this.work.moves[`${cluster}/${splinter}`] = point);
      const mover = this.choice(this.id("move", number, i + 1), `${where}: move`, options, move, set);
      return [i ? `Differences ${i}` : "Averages", [...points.map((point) => (left.includes(point) ? value(point) : "")), mover]];
    });
    return this.table([...points.map((point) => this.name(point)), "Move"], rows);
  }

  leavers({ cluster }, number) {
    const half = this.work.halves[cluster] ?? "";
    const boxes = pointsOf(cluster).map(String).map((point) => {
      const onchange = (event) => {
        this.work.halves[cluster] = event.target.checked ? joined(half, point) : without(half, point);
        this.onEdit(true);
      };
      const checked = pointsOf(half).includes(Number(point));
      return el("label", {}, el("input", { type: "checkbox", id: this.id("leaves", number, 0, point), checked, onchange }), ` ${this.name(point)}`);
    });
    return el("fieldset", {}, el("legend", {}, "The points that leave"), el("div", { class: "fields" }, boxes));
  }

  cutCard(kind, title, most) {
    const groups = (this.work.cuts[kind] ??= {});
    const options = range(most).map((i) => [String(i + 1), String(i + 1)]);
    const choosers = this.exercise.labels.map((label, point) =>
      field(label, this.choice(this.id(kind, 0, point), `${title}: cluster of ${label}`, options, groups[point], (group) => (groups[point] = group))),
    );
    return this.card(title, el("p", { class: "muted" }, "Give points in the same cluster the same number."), el("div", { class: "fields" }, choosers));
  }

  copheneticCard() {
    const label = `Cophenetic distance of ${this.asks.cophenetic.join(" and ")}`;
    return this.card(label, this.input(this.id("cophenetic"), label, this.work, "cophenetic"));
  }

  pictures() {
    const { exercise, work } = this;
    const done = stepsOf(exercise, work).filter((step) => step.parts);
    const everything = range(exercise.labels.length);
    const clusters = done.at(-1)?.after ?? everything.map(String);
    const joins = done.map(({ parts, cluster }) => ({ parts, cluster, text: work.heights[cluster] ?? "", level: roughly(work.heights[cluster] ?? "") }));
    const tree = this.asks.divisive ? dendrogramOf(exercise, joins.reverse(), [clusterOf(everything)]) : dendrogramOf(exercise, joins, clusters);
    const shaded = clusters.length > 1 ? clusters : done.at(-1)?.before ?? [];
    return [...plotsOf(exercise, shaded), el("div", {}, el("h3", {}, "Your dendrogram"), tree)];
  }
}
