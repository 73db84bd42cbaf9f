// On paper only: blanks for the steps that have not been finished.

const MOST_BLANK_ROUNDS = 5;

function roomToWork(editor) {
  const { exercise, work, asks } = editor;
  const blank = () => el("span", { class: "blank" });
  const labels = asks.divisive
    ? ["Split", "Diameter", "Halves"]
    : ["Merge", "With", "Height", asks.centres === "asked" && "Centre"];
  return range(stepsNeeded(exercise))
    .slice(finishedSteps(exercise, work).length)
    .map((done) => {
      const { rows, columns } = blankTable(exercise, done);
      const row = (name) =>
        el(
          "tr",
          {},
          el("th", {}, name),
          range(columns).map(() => el("td", {}, blank())),
        );
      const head = fields(
        el("h3", {}, `Step ${done + 1}`),
        labels.filter(Boolean).map((label) => field(label, blank())),
      );
      return el(
        "div",
        { class: "card on-paper" },
        head,
        el("table", { class: "entry", style: `--columns: ${columns}` }, rows.map(row)),
      );
    });
}

// Its shape depends only on the number of points, so it gives nothing away.
function blankTable(exercise, done) {
  const others = exercise.labels.length - done - 2;
  if (!others) return { rows: [], columns: 0 };
  if (!exercise.asks.divisive) return { rows: ["Cluster", "New value"], columns: others };
  const differences = range(Math.min(others, MOST_BLANK_ROUNDS)).map((i) => `Differences ${i + 1}`);
  return { rows: ["Name", "Averages", ...differences], columns: others + 2 };
}
