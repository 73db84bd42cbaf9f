// The first screen: what this is, a problem in one click, and the other ways in.

function showHome() {
  const pitch = el(
    "div",
    { class: "card pitch" },
    el("h2", {}, "Practise it by hand, with every step checked"),
    el(
      "p",
      {},
      "Fill in the distances, choose each merge and watch your dendrogram grow. Check whenever you like: a slip is marked where you made it, and hints come one at a time.",
    ),
    fields(
      primaryButton("Start a problem", startFirstProblem),
      muted("Six points, single linkage. Your work stays in this browser."),
    ),
  );
  showScreen(
    pitch,
    el("div", { class: "choices" }, misconceptionCard(), continuingCard()),
    el("div", { class: "choices" }, choosingCard(), pastingCard()),
  );
  showActions(openButton("Open an answer file", openInPractice));
}

function continuingCard() {
  const entries = shelved().filter((entry) => entry.isBegun);
  return entries.length > 0 && card("Carry on", el("ul", { class: "shelf" }, entries.map(shelfRow)));
}

// A handout is somebody's work for credit, so the list does not say whose, and it opens only for their id.
function shelfRow({ key, sheet, at }) {
  const titles = sheet.exercises.map((exercise) => exercise.title ?? exercise.text.title).join("; ");
  const name = isHandout(sheet) ? "A handout" : titles;
  const when = new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const resume = () => (isHandout(sheet) && sheet.student ? askWhose(key, sheet) : go("work", key));
  const open = button("Open", resume, { "aria-label": `Open: ${name}, ${when}` });
  const erase = button("Erase", () => eraseSheet(key), { "aria-label": `Erase: ${name}, ${when}` });
  return el("li", {}, el("span", {}, name, el("small", { class: "muted" }, when)), open, erase);
}

function askWhose(key, sheet) {
  const refusal = el("p", { class: "problem", role: "alert" });
  const admit = (typed) => {
    if (typed.trim().toLowerCase() === sheet.student.toLowerCase()) return go("work", key);
    refusal.textContent = "That is not the id on this handout.";
  };
  showDialog("Whose handout is this?", [prompting("Your student id", "Open", admit), refusal], ["Cancel"]);
}

async function eraseSheet(key) {
  if (!(await askFirst("Erase this work from this computer?", "Erase it", "A file that you saved is not touched.")))
    return;
  unshelve(key);
  await go("home");
}

async function openInPractice(file) {
  const { sheet, written } = await askPython("open", { file: file.base64 });
  const state = savedState(file.text);
  const opened = state ? { works: state.works, isWhole: true } : worksFromWritten(sheet, written);
  if (!(await mayReplace(sheet, browserStore(sheetKey(sheet)).load()?.works, opened.works))) return;
  takeOpened(await go("work", shelve(sheet)), { ...opened, text: file.text });
}
