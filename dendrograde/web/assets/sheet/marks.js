// Putting the marker's verdicts on the controls that they are about.

// From the mildest to the worst: a control with several marks shows its worst.
const SIGNS = { correct: "✓", follow_through: "→", wrong: "✗", unreadable: "?" };
const severity = (mark) => Object.keys(SIGNS).indexOf(mark.verdict);

function isAbout(mark, { place, editor }) {
  const points = clusterNamed(editor.exercise, mark.clusters.flat());
  if (mark.kind === "branch") return mark.verdict === "wrong" && place.branch === points;
  if (mark.key) return mark.key === place.kind;
  if (mark.kind !== place.kind) return false;
  const isOneOfSeveral = place.kind === "cell" || place.kind === "average";
  return (
    mark.step === place.step && mark.round === place.round && (!isOneOfSeveral || points === joined(...place.clusters))
  );
}

function worstMark(control, marks) {
  const own = marks.filter(
    (mark) => mark.exercise === control.editor.exercise.name && severity(mark) >= 0 && isAbout(mark, control),
  );
  return own.sort((a, b) => severity(b) - severity(a))[0];
}

// `mark` is `{verdict, message}`, or nothing to clear the control.
function showSign({ element, place }, mark) {
  if (place.isUnsigned) return;
  const holder = element.parentNode;
  holder.querySelector(".sign")?.remove();
  delete holder.dataset.verdict;
  element.removeAttribute("aria-describedby");
  element.removeAttribute("aria-invalid");
  if (!mark) return;
  holder.dataset.verdict = mark.verdict;
  const id = element.id && `${element.id}-sign`;
  holder.append(
    el(
      "span",
      { class: "sign", id: id || null, role: "img", "aria-label": mark.message, title: mark.message },
      SIGNS[mark.verdict],
    ),
  );
  if (id) element.setAttribute("aria-describedby", id);
  if (id && element.type !== "radio" && severity(mark) > 1) element.setAttribute("aria-invalid", "true");
}
