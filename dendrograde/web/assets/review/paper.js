// Typing a paper script into the students' own editor, with each next value offered.

async function showPaper({ student, version = "" }) {
  if (student === undefined) return askForScript();
  const it = await askPython("script", { student, version });
  const session = new Session(withTreesToType(it.sheet), memoryStore());
  if (it.typed) session.replace(savedState(it.typed.text)?.works ?? worksOfOlderScript(it.sheet, it.typed.written));
  const opened = session.text();
  const root = el("div", { class: "script" });
  const save = () => saveScript(it, session);
  const finish = () => acceptTheRest(view).then(save);
  const tools = [
    keyButton("Control+Enter", "The rest is right: save", finish, { class: "primary" }),
    keyButton("Control+S", "Save as it is", save),
  ];
  const warning =
    it.hasFile && reasonCallout("They have sent a file", "The script will count in its place. The file is kept.");
  const how = tip(
    "Enter accepts the value that is offered. Type only where the script differs, and use Tab to leave a blank.",
  );
  showCase(`The script of ${whoIs(it)}`, versionMenu(it), [warning, how, root], tools);
  byId("progress").textContent = `Typing for ${whoIs(it)}${desk.versions.length ? `, version ${it.variant}` : ""}`;
  const view = showSheet(session, { root, offer: (place) => offerAt(place, it, session.works) });
  desk.unsaved = () => session.text() !== opened;
  root.querySelector("input, select")?.focus();
}

// The page draws a student's dendrogram from their steps. On paper it may differ or be missing, so it has a box.
function withTreesToType(sheet) {
  const tree = {
    key: "dendrogram",
    type: "tree",
    title: "Dendrogram",
    prompt: "The dendrogram on the script",
    html: "",
  };
  const withBox = (exercise) => ({ ...exercise, questions: [tree, ...exercise.questions] });
  return { ...sheet, exercises: sheet.exercises.map((each) => (each.asks.dendrogram ? withBox(each) : each)) };
}

const treeOfSteps = (sheet, works, index) => new AnswerWriter(sheet, works, index).tree();

// Version 0.3 saved a script without the page's state, and always with the dendrogram of its steps.
function worksOfOlderScript(sheet, written) {
  const { works } = worksFromWritten(sheet, written);
  works.forEach((work, index) => (work.answers.dendrogram = treeOfSteps(sheet, works, index)));
  return works;
}

async function offerAt(place, { sheet, variant }, works) {
  const index = sheet.exercises.findIndex((each) => each.name === place.exercise);
  if (place.kind === "dendrogram") return treeOfSteps(sheet, works, index) || null;
  return (await askPython("offer", { variant, place, answer: answerText(sheet, works) })).value;
}

function versionMenu(it) {
  if (!desk.versions.length) return null;
  const onchange = () =>
    inTurn(async () => {
      await leaveFor({ paper: true, student: it.id, version: menu.value });
      menu.value = it.variant; // it is seen only if they chose to stay
    });
  const menu = select(
    desk.versions.map((letter) => [letter, letter]),
    it.variant,
    { onchange },
  );
  return field("Version", menu);
}

function askForScript() {
  const start = () => inTurn(() => open({ paper: true, student: student.value, version: version.value }));
  const onkeydown = (event) => event.key === "Enter" && !event.isComposing && start();
  const student = el("input", { ...AS_TYPED, list: "everyone", onkeydown });
  const version = select([["", "As dealt"], ...desk.versions.map((letter) => [letter, letter])], "", { onkeydown });
  const asking = fields(
    field("The student's id or name", student),
    desk.versions.length > 0 && field("Version", version),
    primaryButton("Start", start),
  );
  showCase("Type in a paper script", null, el("div", { class: "card" }, asking), movingButtons());
  student.focus();
}

// Each accepted value can bring new controls, and changes what is offered after it.
async function acceptTheRest(view) {
  await view.offers.keys.catch(() => null);
  const tried = new Set();
  const nextEmpty = () =>
    view.controls.find((control) => control.accept && !tried.has(control.element.id) && view.offers.isEmpty(control));
  for (let control = nextEmpty(); control; control = nextEmpty()) {
    tried.add(control.element.id);
    const value = await view.offers.valueFor(control);
    if (value != null) control.accept(value);
  }
}

async function saveScript(it, { sheet, works }) {
  const exercises = sheet.exercises.map((each) => ({ ...each, asks: { ...each.asks, dendrogram: false } }));
  const answer = savedText({ ...sheet, exercises }, works); // with the dendrograms as typed, not as the steps draw them
  learn(await askPython("save-script", { student: it.id, variant: it.variant, seen: it.seen, answer }));
  const hasText = it.sheet.exercises.some(({ questions }) => questions.some(({ type }) => type === "text"));
  await open(hasText ? { student: it.id } : { paper: true });
  say(`Saved. ${toldOf(it.id)}${hasText ? " Now give the points for what they wrote in words." : ""}`);
}
