// The worked solution, one step at a time, on the plot, the matrix and the dendrogram together.

async function showSolution(key, sheet) {
  const { solutions } = await askPython("solution", { answer: unansweredText(sheet) });
  showScreen(solutions.map((solution, index) => walkthrough(sheet.exercises[index], solution)));
  showActions(
    button("New problem", () => go("home")),
    primaryButton("Back to my work", () => go("work", key)),
  );
  byId("who").textContent = "Worked solution";
  byId("sheet").querySelector("button.primary").focus();
}

function walkthrough(exercise, { frames, joins, cuts, answers }) {
  const pictures = el("div", {
    class: "card pictures",
    tabindex: 0,
    role: "group",
    "aria-label": `Pictures for exercise ${exercise.name}`,
  });
  const working = el("div", { "aria-live": "polite" });
  const place = el("span", { class: "muted" });
  const cutText = el("p", { "aria-live": "polite" }, "Move the slider to cut the tree.");
  let at = 0;
  function draw(outlined, made, cut) {
    const shown = joins.map((join) => ({ ...join, isFaint: !made.includes(join.cluster) }));
    setChildren(
      pictures,
      plotsOf(exercise, outlined),
      el("div", {}, dendrogramOf(exercise, shown, [everythingOf(exercise)], cut)),
    );
  }
  function turnTo(index) {
    at = Math.max(0, Math.min(index, frames.length - 1));
    const isLast = at === frames.length - 1;
    setChildren(working, rendered(frames[at].html), isLast && rendered(answers));
    place.textContent = at ? `Step ${at} of ${frames.length - 1}` : "The start";
    const past = frames.slice(1, at + 1);
    draw(
      [...new Set(past.flatMap((frame) => frame.clusters))],
      past.map((frame) => frame.cluster),
      null,
    );
  }
  function cutAt({ target }) {
    const cut = cuts[target.value];
    target.setAttribute("aria-valuetext", cut.text);
    cutText.textContent = cut.text;
    draw(
      cut.clusters,
      joins.map((join) => join.cluster),
      cut.level,
    );
  }
  const slider = el("input", {
    type: "range",
    min: 0,
    max: cuts.length - 1,
    value: 0,
    "aria-label": "Height of the cut",
    oninput: cutAt,
  });
  const stepper = fields(
    button("Back", () => turnTo(at - 1)),
    primaryButton("Next step", () => turnTo(at + 1)),
    place,
  );
  stepper.classList.add("tip");
  turnTo(0);
  const steps = el(
    "div",
    {},
    card(exercise.title, stepper, working),
    el("div", { class: "card tip" }, el("h3", {}, "Cut"), slider, cutText),
  );
  return el("section", { class: "columns" }, pictures, steps);
}
