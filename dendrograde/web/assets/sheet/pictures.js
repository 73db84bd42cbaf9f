// The panel beside the work: the plot, on which clusters can be picked to merge, and the dendrogram so far.

class Pictures {
  constructor(editor, readOnly) {
    this.editor = editor;
    this.readOnly = readOnly;
    this.picked = "";
    this.wrongBranches = [];
    const label = `Pictures for exercise ${editor.exercise.name}`;
    this.element = el("div", { class: "card pictures", tabindex: 0, role: "group", "aria-label": label });
  }

  draw() {
    const { exercise, work, asks } = this.editor;
    const done = finishedSteps(exercise, work);
    const joins = done.map(({ parts, cluster }) => {
      const text = work.heights[cluster] ?? "";
      return { parts, cluster, text, level: roughly(text), isWrong: this.wrongBranches.includes(cluster) };
    });
    const tree = asks.divisive
      ? dendrogramOf(exercise, joins.reverse(), firstClusters(exercise))
      : dendrogramOf(exercise, joins, clustersNow(exercise, work));
    const canPick = !this.readOnly && !asks.divisive && this.openStep();
    const picking = canPick && { picked: this.picked, pick: (point) => this.pick(point) };
    const plots = plotsOf(
      exercise,
      done.flatMap((step) => (asks.divisive ? step.parts : [step.cluster])),
      picking,
    );
    const next = this.picked
      ? `Now click what ${this.editor.name(this.picked)} merges with.`
      : "Click two clusters to merge them.";
    const promise = !done.length && tip("It is drawn for you, from the steps that you choose.");
    const drawn = el("div", { class: "drawn" }, el("h3", {}, "Your dendrogram"), promise, tree);
    setChildren(this.element, plots, canPick && plots.length > 0 && tip(next), stepsNeeded(exercise) > 0 && drawn);
    this.element.hidden = !this.element.firstChild;
  }

  openStep() {
    return stepsOf(this.editor.exercise, this.editor.work).find((step) => !step.cluster);
  }

  pick(point) {
    const step = this.openStep();
    const [first, cluster] = [this.picked, step.open.find((each) => overlaps(each, point))];
    this.picked = first ? "" : cluster;
    if (first && first !== cluster) mergePair(this.editor, step, [first, cluster]);
    else this.draw();
  }
}
