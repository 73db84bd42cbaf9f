// One student: why they are here, the decisions, and their marked work beside the file as it was sent.

async function showStudent({ student }) {
  const it = await askPython("student", { student });
  desk.seen = it.seen;
  const facts = [
    it.version && `Version ${it.version}`,
    it.isLate && "Late",
    it.isFromSheet && "Has marks from a sheet",
  ].filter(Boolean);
  const followed = it.scoreIfFollowed !== null && el("p", {}, `${outOf(it.scoreIfFollowed)} with follow-through`);
  const score = el(
    "div",
    { class: "standing" },
    el("p", { class: "score" }, standing(it)),
    followed,
    facts.length > 0 && muted(facts.join(" · ")),
  );
  const reasons = it.reasons.map(({ kind, text }) => reasonCallout(kindTitle(kind), text));
  const work = it.work && el("section", { class: "card", "aria-label": "Marked work" }, rendered(it.work));
  const content = [
    reasons,
    it.texts.map((text) => textCard(it, text)),
    decisionCard(it),
    it.alike.map((other) => alikeCard(it, other)),
    filesCard(it),
  ];
  showCase(
    whoIs(it),
    score,
    [content, sideBySide(work, it.file && fileCard(it.file))],
    [decisionButtons(it), movingButtons()],
  );
}

const reasonCallout = (title, text) =>
  el("div", { class: "callout unreadable" }, el("strong", {}, title), el("p", {}, text));
const sideBySide = (...halves) => el("div", { class: "beside" }, halves);

function fileCard({ name, text, problem }, title = "As it was sent") {
  const lines = text.split(/\r\n|\r|\n/).map((line) => el("span", {}, line, "\n"));
  const shown = problem ? el("p", {}, problem) : el("pre", { class: "file", tabindex: 0 }, lines);
  return el("div", { class: "card" }, el("h3", {}, title), muted(name), shown);
}

function alikeCard(it, other) {
  const pair = sideBySide(
    it.file && fileCard(it.file, `The answer of ${it.id}`),
    fileCard(other, `The answer of ${other.student}`),
  );
  return el("section", { "aria-label": `Beside ${other.student}` }, pair);
}

function filesCard(it) {
  if (it.files.length < (it.entry.file ? 1 : 2)) return null;
  const choices = it.files.map((file) => {
    const counts = it.entry.file && !it.isOutdated ? it.entry.file === file.name : it.file?.text === file.text;
    const entry = counts ? amended(it, { file: file.name }) : { ...forAnotherFile(it), file: file.name };
    const pick = button("Use this file", () => inTurn(() => decide(it, entry)), { "aria-label": `Use ${file.name}` });
    const summary = el("summary", {}, file.name, counts && " (shown below)");
    return el("div", { class: "choice" }, el("details", {}, summary, fileCard(file, "Its contents")), pick);
  });
  return el("div", { class: "card" }, el("h3", {}, "Their files, in the order that they came"), choices);
}

async function showStray({ stray }) {
  const file = await askPython("stray", { file: stray });
  const give = (student) => inTurn(() => settle("give", { file: stray, student }, (reply) => toldOf(reply.about)));
  const asking = prompting("The student's id or name", "Give it to them", give);
  asking.querySelector("input").setAttribute("list", "everyone");
  const tools = [
    keyButton("G", "Give to a student", () => asking.querySelector("input").focus()),
    keyButton("I", "Ignore", () => settle("ignore", { file: stray }, () => `${stray} is ignored.`)),
  ];
  showCase(
    stray,
    null,
    [reasonCallout("Unknown file", file.why), el("div", { class: "card" }, asking), fileCard(file)],
    [tools, movingButtons()],
  );
}
