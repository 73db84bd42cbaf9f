// Putting the marker's verdicts on the controls that they are about.

// From the mildest to the worst: a control with several marks shows its worst.
const SIGNS = { correct: "✓", follow_through: "→", wrong: "✗", unreadable: "?" };
const severity = (mark) => Object.keys(SIGNS).indexOf(mark.verdict);

const isFault = (mark) => severity(mark) >= severity({ verdict: "wrong" });
const isHeightBox = (place) => place.kind === "height" || place.kind === "diameter";

// A step that is asked for has marks of its own, so it shows its branch's only if that is a fault.
function isAboutBranch(mark, place, asks) {
  if (isFault(mark)) return isHeightBox(place) === Boolean(mark.isHeight);
  return place.step > asks.steps && (!isHeightBox(place) || asks.treeHeights);
}

function isAbout(mark, { place, editor }) {
  const points = clusterNamed(editor.exercise, mark.clusters.flat());
  if (mark.kind === "branch") return place.branch === points && isAboutBranch(mark, place, editor.asks);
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

// Where nothing may be marked, Python names the texts that it cannot read, as they are spelt in the file.
function unreadableMark({ element, place, editor }, unreadable) {
  if (element.type !== "text") return null;
  const spellings = [element.value.trim(), isHeightBox(place) && heightInTree(element.value)];
  const isThis = ({ exercise, text, isCentre }) =>
    exercise === editor.exercise.name && isCentre === (place.kind === "centre") && spellings.includes(text);
  const found = unreadable.find(isThis);
  return found && { verdict: "unreadable", message: found.message };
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
  if (id && element.type !== "radio" && isFault(mark)) element.setAttribute("aria-invalid", "true");
}
