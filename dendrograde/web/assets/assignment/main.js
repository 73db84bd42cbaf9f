// The posted assignment. Each tab asks who is there, and an id opens that student's own problems and work.

const WHO_IS_HERE = `student:${DATA.set}`;

function askWho() {
  inTab.remove(WHO_IS_HERE);
  const welcome = el(
    "p",
    {},
    "Everyone has their own problems. Your work stays on this computer until you hand it in.",
  );
  showScreen(
    el(
      "div",
      { class: "narrow" },
      card("Get your problems", instructions(), welcome, prompting("Your student id", "Start", begin)),
    ),
  );
  showActions(openButton("Open a saved answer", (file) => openAnswer(file, "")));
  byId("sheet").querySelector("input").focus();
}

async function begin(typed) {
  const student = typed.trim().normalize("NFC");
  const found = await findStudent(student);
  if (!student) throw new Trouble("Type your student id first.");
  if (!found)
    throw new Trouble(`The id "${student}" is not on this assignment's list. Check it, or ask your instructor.`);
  const [sheet, copies] = [await sheetOf(found.variant, student), await olderCopies(found)];
  const store = assignmentStore(sheet, found.key);
  showScreen();
  const session = new Session(sheet, store);
  session.keep("saved");
  const notices = adoptOlderCopies(session, copies);
  const view = showSheet(session);
  showInstructions();
  byId("sheet").prepend(...notices);
  byId("who").textContent = `Student ${student}`;
  inTab.set(WHO_IS_HERE, student);
  session.onChange((change) => change === "erased" && askWho());
  showControls(view, () => erase(session, [store.erase, ...copies.map((copy) => copy.remove)]));
  showProgress(session);
  say("To hand in, save the file and upload it.");
  view.focusFirst();
  return session;
}

function showControls(view, onErase) {
  const { session } = view;
  const checking = DATA.hasPython && new Checking(view);
  showActions(
    openButton(["Open ", onWide("a saved "), "answer"], (file) => openAnswer(file, session.sheet.student)),
    button("Change student", askWho),
    moreMenu(
      button("Print", () => print()),
      checking && checking.printButton(),
      copyButton(session),
      button("Erase my work from this computer", onErase),
    ),
  );
  showTools(editingTools(view), checking && checking.buttons(), saveButton(session, true));
}

async function erase(session, erasers) {
  const risk = session.isSaved
    ? "Your saved file has all of it."
    : "It is not all in a saved file, so it will be gone for good.";
  if (!(await askFirst("Erase your work from this computer?", "Erase it", risk))) return;
  for (const eraser of erasers) eraser();
  askWho();
  say("Your work is erased from this browser. Delete any answer.yaml from Downloads too.");
}

onComputer.remove(DATA.set); // version 0.2 kept the last student's id there
// Whoever opens the page again in this tab, or brings back a closed one, may be the next student.
const isReloaded = performance.getEntriesByType("navigation")[0].type === "reload";
const returning = isReloaded && inTab.get(WHO_IS_HERE);
askWho();
if (returning) begin(returning);
