// The posted assignment: a student's id opens their own variant.

async function variantOf(id) {
  for (const text of [id, id.toLowerCase()]) {
    const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(`${DATA.set}:${text}`));
    const hash = [...new Uint8Array(digest, 0, 10)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    if (DATA.variants[hash]) return DATA.variants[hash];
  }
  return null;
}

async function begin(typed, works = null) {
  if (!crypto.subtle) return say("Download this page and open it from your computer, or use an https address.", true);
  const student = typed.trim().normalize("NFC");
  const variant = await variantOf(student);
  if (!variant) return say(`The id "${student}" is not on this assignment's list. Check it, or ask your instructor.`, true);
  const { stamp, exercises } = DATA.sheets[variant];
  const place = `${DATA.set}:${variant}:${student.toLowerCase()}`;
  const sheet = { stamp, student, key: `${DATA.set}:${variant}`, works: works ?? recall(place) };
  sheet.exercises = exercises.map((each) => ({ ...each, text: DATA.shared[each.shared][0], asks: DATA.shared[each.shared][1] }));
  const keep = () => remember(place, sheet.works);
  showSheet(sheet, keep);
  byId("sheet").prepend(...(DATA.instructions ? [el("div", { class: "card" }, instructions())] : []));
  byId("who").textContent = `Student ${student}`;
  byId("actions").replaceChildren(openButton(), button("Print", () => print()), button("Change student", askWho));
  byId("tools").replaceChildren(rootButton(), button("Save answer.yaml", () => saveAnswer(sheet), { class: "primary" }));
  say("Your work is kept in this browser. To hand it in, save the file and upload it.");
  keep();
  remember(DATA.set, student);
  byId("sheet").querySelector("input, select")?.focus({ preventScroll: true });
}

async function reopen(file) {
  const state = savedState(await file.slice(0, 5e6).text());
  if (!state) return say("This page can reopen only a file that it saved, unedited. An edited file can still be handed in.", true);
  if (state.of !== `${DATA.set}:${await variantOf(String(state.who))}`) return say("That file is from another assignment.", true);
  const kept = JSON.stringify(recall(`${state.of}:${state.who.toLowerCase()}`) ?? []);
  const wouldLose = /"(values|heights)":\{"/.test(kept) && kept !== JSON.stringify(state.works);
  if (!wouldLose || confirm("Replace the work kept in this browser with the file's?")) await begin(state.who, state.works);
}

const openButton = () => button("Open a saved answer", () => chooseFile(reopen));
const instructions = () => DATA.instructions.split("\n").filter(Boolean).map((line) => el("p", {}, line));

function askWho() {
  const id = el("input", { id: "student", autocomplete: "off", autocapitalize: "off", spellcheck: "false", required: "" });
  const onsubmit = (event) => {
    event.preventDefault();
    begin(id.value);
  };
  const start = el("div", { class: "fields" }, field("Your student id", id), el("button", { class: "primary" }, "Start"));
  const welcome = el("p", {}, "Everyone has their own problems. Your work stays on this computer until you hand it in.");
  byId("gate").replaceChildren(el("form", { class: "card narrow", onsubmit }, el("h2", {}, "Get your problems"), instructions(), welcome, start));
  byId("gate").hidden = false;
  for (const part of ["sheet", "tools", "who", "message"]) byId(part).replaceChildren();
  byId("actions").replaceChildren(openButton());
  remember(DATA.set, null);
  id.focus();
}

const returning = recall(DATA.set);
askWho();
if (returning) begin(returning);
