// The assignment as an activity in an LMS, which says who the student is, keeps their work and takes their score.

// Before Submit no value is told, either here or by checking a saved file somewhere else.
const withoutValues = (sheet) => ({
  ...sheet,
  stamp: sheet.stamp.map((line) => line.replace("self_check: full", "self_check: hints")),
});

const OPEN_IT_AGAIN = "Open it again from your course, and your work will be there.";

function showObstacle(title, text) {
  showScreen(el("div", { class: "narrow" }, card(title, el("p", {}, text))));
}

async function launch() {
  const api = findApi();
  if (!api) return showObstacle("Open this from your course", "It is an activity for an LMS, and cannot reach one.");
  let attempt;
  try {
    attempt = new Attempt(new Lms(api));
  } catch (error) {
    if (!(error instanceof LmsFailure)) throw error;
    return showObstacle("The LMS did not answer", `${OPEN_IT_AGAIN} (${error.message})`);
  }
  addEventListener("pagehide", () => attempt.leave());
  addEventListener("pageshow", (event) => event.persisted && showObstacle("You left this activity", OPEN_IT_AGAIN));
  if (!attempt.student) return showObstacle("The LMS did not say who you are", "Sign in, and open this again.");
  if (!attempt.state) attempt.change({ variant: await variantFor(attempt.student), percent: null, packed: "" });
  const sheet = await sheetOf(attempt.state.variant, attempt.student);
  attempt.send();
  (attempt.isClosed ? showClosed : showOpen)(attempt, sheet);
}

// Someone who is not on the roster shares a variant, chosen by their id.
async function variantFor(student) {
  const listed = await findStudent(student);
  if (listed) return listed.variant;
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(`${DATA.set}:${student}`));
  return DATA.variants[new DataView(digest).getUint32(0) % DATA.variants.length];
}

function showWork(attempt, sheet) {
  showScreen();
  const session = new Session(sheet, attempt.storeFor(sheet));
  const view = showSheet(session, { readOnly: attempt.isClosed });
  showInstructions();
  byId("who").textContent = `Student ${attempt.student}`;
  showActions(
    moreMenu(
      button("Print", () => print()),
      saveButton(session),
      copyButton(session),
    ),
  );
  window.onbeforeunload = (event) => {
    if (!attempt.isSent) event.preventDefault();
  };
  return view;
}

function showOpen(attempt, sheet) {
  const view = showWork(attempt, withoutValues(sheet));
  const { session } = view;
  const handIn = async () => (await submit(attempt, session)) && showClosed(attempt, sheet);
  showTools(editingTools(view), new Checking(view).buttons(), attempt.isForCredit && primaryButton("Submit", handIn));
  attempt.onOtherTab = () => (attempt.isClosed ? showClosed(attempt, sheet) : session.catchUp());
  attempt.onChange = () => setChildren(byId("progress"), toDoStatus(session), keptStatus(attempt));
  session.onChange(attempt.onChange);
  attempt.onChange();
}

function keptStatus(attempt) {
  if (!attempt.isForCredit)
    return el("span", { class: "stale" }, "This is a preview: the LMS keeps nothing, and you cannot submit.");
  if (attempt.isSent) return el("span", { class: "current" }, "Your work is saved in the LMS.");
  if (!attempt.problem) return el("span", {}, "Saving…");
  const what = attempt.isClosed ? "submission" : "latest work";
  const where = attempt.hasCopy ? "It is kept on this computer." : "Save answer.yaml, under More, before you leave.";
  const told = `The LMS has not taken your ${what} (${attempt.problem}). ${where} `;
  return [el("span", { class: "problem", role: "alert" }, told), button("Try again", () => attempt.send())];
}

// True if the student went through with it.
async function submit(attempt, session) {
  if (session.isBlank) throw new Trouble("Nothing is filled in yet.");
  if (!attempt.fits) throw new Trouble("Your work is longer than the LMS can hold. Shorten your longest values first.");
  const answer = session.text();
  const { percent, unread } = await askPython("submit", { answer });
  const left = leftToDo(session.sheet, session.works);
  const warnings = [left && `You have ${left} still to do.`, unread && `Some of it cannot be read. ${unread}`];
  const detail = [...warnings, "You cannot change it afterwards."].filter(Boolean).join(" ");
  if (attempt.isClosed || document.querySelector("dialog")) return false;
  if (!(await askFirst("Submit your work?", "Submit it", detail))) return false;
  if (answer !== session.text()) throw new Trouble("Your work changed while it was being read. Press Submit again.");
  attempt.change({ percent });
  attempt.send();
  return true;
}

// Nothing is told until the LMS has the score, or the student could learn from it and start again elsewhere.
function showClosed(attempt, sheet) {
  const view = showWork(attempt, sheet);
  const outcome = el("section", { id: "outcome", class: "card", tabindex: -1 }, el("h2", {}, "Not yet received"));
  byId("sheet").prepend(outcome);
  attempt.onChange = () => {
    setChildren(byId("progress"), attempt.isSent ? "This attempt is closed." : keptStatus(attempt));
    if (attempt.isSent) showOutcome(outcome, attempt, view);
  };
  attempt.onChange();
  outcome.focus();
}

async function showOutcome(outcome, attempt, view) {
  setChildren(outcome, el("h2", {}, `Submitted: ${attempt.state.percent}%`));
  const { summary, marks, html } = await askPython("submit", { answer: view.session.text() });
  view.showMarks(marks);
  outcome.append(el("p", {}, summary), rendered(html));
}

launch();
