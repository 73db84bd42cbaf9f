// What the page knows of the class, and moving through it. A place is `{student}`, `{stray}`, `{paper}` or `{}`.

const desk = {
  students: [],
  strays: [],
  notes: [],
  steps: [],
  versions: [],
  place: {},
  unsaved: () => false,
  turn: Promise.resolve(),
};

const STATUSES = { graded: "Graded", needs_review: "Needs review", unreadable: "Unreadable", missing: "Missing" };
const KINDS = {
  "invented-values": "Working is mostly wrong",
  "unmarked-text": "Text to mark",
  "unreadable-parts": "Parts are unreadable",
  "other-set": "File of another set",
  "other-variant": "Another's problem",
  "unconfirmed-student": "Sender is unclear",
  "override-outdated": "Changed since your decision",
  "override-incomplete": "Points are incomplete",
  "our-fault": "dendrograde failed",
  graded: "A value is unreadable",
  missing: "No file",
  untouched: "Left blank",
};

const kindTitle = (kind) => KINDS[kind] ?? kind[0].toUpperCase() + kind.slice(1).replaceAll("-", " ");
const outOf = (score) => `${score} / ${desk.maxScore}`;
const whoIs = ({ id, name }) => (name ? `${name} (${id})` : id);
const isSamePlace = (a, b) => a.student === b.student && a.stray === b.stray;

function standing({ status, score }) {
  if (score === null) return STATUSES[status];
  return status === "graded" ? outOf(score) : `${outOf(score)}, provisional`;
}

// Work to look at comes first, and those who sent nothing last.
function attentionPlaces() {
  const needy = desk.students.filter((each) => each.kinds.length);
  const placesOf = (isMissing) =>
    needy.filter((each) => (each.status === "missing") === isMissing).map(({ id }) => ({ student: id }));
  return [...placesOf(false), ...desk.strays.map((stray) => ({ stray })), ...placesOf(true)];
}

// Along the attention list while the place is on it, and otherwise along the class.
function neighbourOf(place, step) {
  const needy = attentionPlaces();
  const isOutside = place.student !== undefined && !needy.some((each) => isSamePlace(each, place));
  const places = isOutside || !needy.length ? desk.students.map(({ id }) => ({ student: id })) : needy;
  const at = places.findIndex((each) => isSamePlace(each, place));
  return places.at(at < 0 ? Math.min(step, 0) : (at + step) % places.length);
}

// One thing at a time.
function inTurn(action) {
  const busy = (isBusy) => (byId("case").ariaBusy = desk.isBusy = isBusy);
  const done = desk.turn
    .then(() => busy(true))
    .then(action)
    .finally(() => busy(false));
  desk.turn = done.catch(() => null);
  return done.then(); // a promise that nobody catches, so that its trouble is told
}

function learn(data) {
  Object.assign(desk, data);
  drawLists();
}

async function open(place) {
  const show = place.paper
    ? showPaper
    : place.stray !== undefined
      ? showStray
      : place.student !== undefined
        ? showStudent
        : showSummary;
  await show(place);
  desk.place = place;
  markCurrent();
}

// Makes a decision. If that settles the place, the next one that needs attention opens.
async function settle(name, request, told) {
  const before = attentionPlaces();
  const at = before.findIndex((each) => isSamePlace(each, desk.place));
  const reply = await askPython(name, request).catch(refreshIfChanged);
  learn(reply);
  const after = attentionPlaces();
  const stays = at < 0 || after.some((each) => isSamePlace(each, desk.place));
  const next = [...before.slice(at + 1), ...after].find((each) => after.some((other) => isSamePlace(each, other)));
  await open(stays ? desk.place : (next ?? {}));
  say(`${told(reply)} Press U to undo.`);
}

// A refusal may be because another tab, or `grade`, has changed this student. What was typed stays if not.
async function refreshIfChanged(error) {
  const { student } = desk.place;
  if (student !== undefined && (await askPython("student", { student })).seen !== desk.seen) {
    learn(await askPython("class", {}));
    await open(desk.place);
  }
  throw error;
}

function toldOf(id) {
  const student = desk.students.find((each) => each.id === id);
  return `${whoIs(student)}: ${standing(student)}.`;
}

async function undo() {
  if (!(await mayLeave())) return;
  const reply = await askPython("undo", {});
  learn(reply);
  const isStudent = desk.students.some((each) => each.id === reply.about);
  await open(isStudent ? { student: reply.about } : (attentionPlaces()[0] ?? {}));
  say(`Undone. ${isStudent ? toldOf(reply.about) : ""}`);
}
