// The served page: fresh or pasted problems, checking with staged hints, and a worked solution to step through.

let current = null;
let hint = 0;

async function ask(path, body) {
  const isFile = body instanceof Blob;
  const options = { method: "POST", body: isFile ? body : JSON.stringify(body), headers: isFile ? {} : { "Content-Type": "application/json" } };
  const response = await fetch(`api/${path}`, options).catch(() => null);
  if (response?.ok) return response;
  const reply = await response?.json().catch(() => null);
  const cause = response?.status === 413 ? "That is too large to send." : "The server is not answering. Your work is still here.";
  say(reply?.error ?? cause, true);
  return null;
}

async function load(path, body) {
  say("Working…");
  const response = await ask(path, body);
  if (!response) return;
  const sheet = await response.json();
  const saved = path === "open" && savedState(await body.text());
  begin(saved ? { ...sheet, works: saved.works } : sheet);
}

function begin(sheet) {
  current = sheet;
  hint = 0;
  const keep = () => {
    hint = 0;
    remember("practice", sheet);
  };
  showSheet(sheet, keep);
  byId("sheet").append(el("section", { id: "feedback", class: "card", hidden: "" }));
  byId("who").textContent = sheet.stamp.length ? `A handout${sheet.student ? ` for ${sheet.student}` : ""}` : "Practice";
  byId("actions").replaceChildren(
    button("New problem", showMenu),
    button("Practise one like this", () => load("practice", sheet.like)),
    ...(sheet.stamp.length ? [] : [button("Worked solution", showSolution)]),
    button("Feedback PDF", savePdf),
    button("Print", () => print()),
  );
  byId("tools").replaceChildren(
    rootButton(),
    button("Save", () => saveAnswer(sheet)),
    button("Next hint", () => check(Math.min(hint + 1, 4))),
    button("Check", () => check(1), { class: "primary" }),
  );
  say(sheet.notice ?? "Check at any step. Hints go from where a slip is, to its kind, the rule and the value.", Boolean(sheet.notice));
  delete sheet.notice;
  keep();
  byId("sheet").querySelector("input, select")?.focus({ preventScroll: true });
}

async function check(stage) {
  const answer = answerText(current);
  const reply = await (await ask("check", { answer, hint: stage }))?.json();
  if (!reply || answer !== answerText(current)) return;
  hint = stage;
  showMarks(current, reply.marks);
  say(reply.advice);
  byId("feedback").hidden = !reply.html;
  byId("feedback").replaceChildren(rendered(reply.html ?? ""));
  document.querySelector("[data-verdict=wrong]")?.scrollIntoView({ block: "nearest" });
}

async function savePdf() {
  const response = await ask("feedback.pdf", { answer: answerText(current) });
  if (response) download("feedback.pdf", await response.blob());
}

async function showSolution() {
  const reply = await (await ask("solution", { answer: answerText(current) }))?.json();
  if (!reply) return;
  byId("sheet").replaceChildren(...reply.solutions.map((solution, i) => walkthrough(current.exercises[i], solution)));
  byId("actions").replaceChildren(button("New problem", showMenu), button("Back to my work", () => begin(current), { class: "primary" }));
  byId("tools").replaceChildren();
  say("");
  byId("sheet").querySelector("button.primary").focus();
}

// One step at a time, shown on the plot, the matrix and the dendrogram together.
function walkthrough(exercise, { frames, joins, cuts }) {
  const pictures = el("div");
  const working = el("div", { "aria-live": "polite" });
  const place = el("span", { class: "muted" });
  const cutText = el("p", { "aria-live": "polite" }, "Move the slider to cut the tree.");
  let at = 0;
  function draw(clusters, made, cut) {
    const shown = joins.map((join) => ({ ...join, isFaint: !made.includes(join.cluster) }));
    pictures.replaceChildren(...plotsOf(exercise, clusters), dendrogramOf(exercise, shown, [joins.at(-1).cluster], cut));
  }
  function go(index) {
    at = Math.max(0, Math.min(index, frames.length - 1));
    working.replaceChildren(rendered(frames[at].html));
    place.textContent = at ? `Step ${at} of ${frames.length - 1}` : "The start";
    draw(frames[at].clusters, frames.slice(1, at + 1).map((frame) => frame.cluster), null);
  }
  const oninput = (event) => {
    const cut = cuts[event.target.value];
    event.target.setAttribute("aria-valuetext", cut.text);
    cutText.textContent = cut.text;
    draw(cut.clusters, joins.map((join) => join.cluster), cut.level);
  };
  const slider = el("input", { type: "range", min: 0, max: cuts.length - 1, value: 0, "aria-label": "Height of the cut", oninput });
  const stepper = el("div", { class: "fields" }, button("Back", () => go(at - 1)), button("Next step", () => go(at + 1), { class: "primary" }), place);
  go(0);
  const right = el("div", {}, el("div", { class: "card" }, el("h2", {}, exercise.text.title), stepper, working), el("div", { class: "card" }, el("h3", {}, "Cut"), slider, cutText));
  return el("section", { class: "columns" }, el("div", { class: "card pictures", tabindex: 0, role: "group", "aria-label": "Pictures" }, pictures), right);
}

function form(title, path, submit, ...content) {
  const onsubmit = (event) => {
    event.preventDefault();
    load(path, Object.fromEntries(new FormData(event.target)));
  };
  return el("form", { class: "card", onsubmit }, el("h2", {}, title), content, el("p", {}, el("button", { class: "primary" }, submit)));
}

function showMenu() {
  const menu = (name, label, chosen) => field(label, select(DATA.options[name].map((each) => [each, each]), chosen, { name }));
  const fields = (...menus) => el("div", { class: "fields" }, menus);
  const example = "A 1 1\nB 2 2\nC 5 6\nD 8 2";
  const text = el("textarea", { name: "text", rows: 5, required: "", placeholder: example, "aria-label": "Points or matrix, one row a line" });
  const kinds = [menu("method", "Method"), menu("size", "Points", "6"), menu("dimensions", "Dimensions", "2"), menu("metric", "Metric")];
  const resume = current && button("Back to my work", () => begin(current));
  const opener = button("Open an answer file", () => chooseFile((file) => load("open", file)), { class: "primary" });
  byId("gate").replaceChildren(
    el("div", { class: "choices" },
      form("A fresh problem", "practice", "Make a problem", fields(kinds, menu("distances", "Distances"), menu("given", "Given"))),
      form("From a textbook", "paste", "Use these", fields(menu("method", "Method"), menu("given", "Given"), menu("metric", "Metric")), text),
      el("div", { class: "card" }, el("h2", {}, "Your own file"), el("p", {}, "A problem, a handout, or an answer that you have begun."), el("p", {}, opener)),
    ),
  );
  byId("gate").hidden = false;
  for (const part of ["sheet", "tools", "who", "message"]) byId(part).replaceChildren();
  byId("actions").replaceChildren(...(resume ? [resume] : []));
}

const kept = recall("practice");
if (kept) begin(kept);
else showMenu();
