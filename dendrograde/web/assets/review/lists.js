// The lists beside the work: who needs attention, then everyone.

const MOST_LISTED = 200; // of each list; the search finds the rest

function deskLayout() {
  const onkeydown = (event) => event.key === "Enter" && openFirstFound();
  const search = el("input", { id: "search", type: "search", ...AS_TYPED, oninput: drawLists, onkeydown });
  const lists = el(
    "nav",
    { class: "card", "aria-label": "Students" },
    field("Find a student", search),
    el("div", { id: "lists", tabindex: 0 }),
  );
  return el("div", { class: "desk" }, lists, el("div", { id: "case" }), el("datalist", { id: "everyone" }));
}

function openFirstFound() {
  const first = document.querySelector("#lists button");
  if (!first) return;
  first.click();
  byId("search").value = "";
  drawLists();
}

function drawLists() {
  const wanted = byId("search").value.trim().toLowerCase();
  const byIds = new Map(desk.students.map((each) => [each.id, each]));
  const entryAt = (place) =>
    place.stray === undefined ? studentEntry(byIds.get(place.student), true) : [place, place.stray, "Unknown file"];
  const list = (title, entries) => {
    const found = entries.filter(([, name]) => name.toLowerCase().includes(wanted));
    const more = found.length > MOST_LISTED && muted(`And ${found.length - MOST_LISTED} more. Search to find them.`);
    return [
      el("h2", {}, `${title} (${entries.length})`),
      found.length > 0 && el("ul", {}, found.slice(0, MOST_LISTED).map(listed)),
      more,
    ];
  };
  const needy = attentionPlaces().map(entryAt);
  setChildren(
    byId("lists"),
    list("Needs attention", needy),
    list(
      "Everyone",
      desk.students.map((each) => studentEntry(each)),
    ),
  );
  setChildren(
    byId("everyone"),
    desk.students.map(({ id, name }) => el("option", { value: id }, name)),
  );
  byId("who").textContent = `${desk.students.length} students. ${needy.length || "None"} on the attention list.`;
  byId("undo").disabled = !desk.canUndo;
  markCurrent();
}

function studentEntry(student, saysWhy = false) {
  return [{ student: student.id }, whoIs(student), saysWhy ? kindTitle(student.kinds[0]) : standing(student)];
}

// They are left out of the order of Tab, which would otherwise pass through the whole class. Keys and the search reach them.
function listed([place, name, detail]) {
  const link = button([el("span", {}, name), el("small", {}, detail)], () => inTurn(() => leaveFor(place)), {
    tabindex: -1,
  });
  return el("li", {}, Object.assign(link, { place }));
}

function markCurrent() {
  const links = [...document.querySelectorAll("#lists button")];
  for (const link of links) link.ariaCurrent = isSamePlace(link.place, desk.place) ? "true" : null;
}

// Fills the right of the screen, and moves the focus there.
function showCase(title, aside, content, tools) {
  const heading = el("div", { class: "case-head" }, el("h2", { id: "title", tabindex: -1 }, title), aside);
  setChildren(byId("case"), heading, content);
  showTools(tools);
  for (const part of ["message", "context", "progress"]) byId(part).replaceChildren();
  desk.unsaved = () => false;
  scrollTo(0, 0);
  byId("title").focus({ preventScroll: true });
}

async function leaveFor(place) {
  if (await mayLeave()) await open(place);
}

const mayLeave = async () => !desk.unsaved() || askFirst("Leave this script without saving it?", "Leave");

function movingButtons() {
  const move = (step) => () => open(neighbourOf(desk.place, step));
  return [keyButton("P", "Previous", move(-1)), keyButton("N", "Next", move(1))];
}

function showSummary() {
  const left = attentionPlaces().length;
  const steps = desk.steps.length > 0 && [
    el("h3", {}, "To finish"),
    el(
      "ol",
      {},
      desk.steps.map((step) => el("li", {}, step)),
    ),
  ];
  const told = ["The grades, feedback and uploads in the results folder are up to date.", ...desk.notes];
  const content = el(
    "div",
    { class: "card" },
    told.map((text) => el("p", {}, text)),
    steps,
  );
  showCase(left ? `${left} on the attention list` : "Nobody needs attention", null, content, movingButtons());
}
