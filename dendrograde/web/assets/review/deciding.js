// A student's decisions. Each is a whole entry of overrides.yaml, in the words that could be typed there.

const ACCEPTED = "Checked by your instructor.";
const FOLLOWED = "Your later work is credited where it follows from your own numbers.";

function decide(it, entry) {
  return settle("decide", { student: it.id, seen: it.seen, entry }, () => toldOf(it.id));
}

// Points were for the file that is being replaced. A penalty, and the version, are for the student.
function forAnotherFile({ entry: { adjust, version, reason } }) {
  return { adjust, version, reason: adjust && reason };
}

// What stands of the earlier decision, with these keys on top.
function amended(it, keys, reason) {
  const earlier = it.isOutdated ? forAnotherFile(it) : it.entry;
  return { ...earlier, reason: earlier.reason || reason, ...keys };
}

function decisionButtons(it) {
  const isHeld = it.status === "needs_review";
  const accept = () => decide(it, amended(it, { accept: true }, ACCEPTED));
  const note = () => decide(it, amended(it, { noted: true }));
  const zero = () => decide(it, { total: "0", reason: "No work could be marked." });
  const canAccept = isHeld && it.score !== null && it.reasons.some(({ kind }) => kind !== "unmarked-text");
  return [
    canAccept && keyButton("A", `Accept ${it.score}`, accept, { class: "primary" }),
    !isHeld && it.reasons.length > 0 && keyButton("A", "Leave as it is", note, { class: "primary" }),
    it.scoreIfFollowed !== null &&
      keyButton("F", `Follow through: ${it.scoreIfFollowed}`, () =>
        decide(it, amended(it, { follow_through: true }, FOLLOWED)),
      ),
    it.isOutdated && keyButton("K", "Keep my decision", () => decide(it, it.entry)),
    it.score === null && keyButton("Z", "Give 0", zero),
    keyButton("S", "Set points", () => editField("total")),
    keyButton("C", "Comment", () => editField("reason")),
    it.texts.length > 0 && keyButton("M", "Mark the text", () => document.querySelector(".text-mark input").focus()),
    keyButton("T", "Type a script", () => open({ paper: true, student: it.id })),
  ];
}

function editField(name) {
  byId("decision").open = true;
  goTo(byId(`entry-${name}`));
}

// Enter in any of the boxes saves them all.
function boxesFor(save) {
  const onkeydown = (event) => event.key === "Enter" && !event.isComposing && !desk.isBusy && inTurn(save);
  return (value, attributes) => el("input", { value, size: 7, autocomplete: "off", onkeydown, ...attributes });
}

function decisionCard(it) {
  const { entry } = it;
  const box = boxesFor(save);
  const total = box(entry.total, { id: "entry-total" });
  const adjust = box(entry.adjust, { id: "entry-adjust" });
  const reason = box(entry.reason, { id: "entry-reason", size: 60 });
  const wholes = Object.keys(entry.parts ?? {}).filter((name) => !it.parts.some((part) => part.name === name));
  const parts = [
    ...wholes.map((name) => [name, `Exercise ${name}`, box(entry.parts[name])]),
    ...it.parts.map(({ name, title, earned, most }) => [
      name,
      `${title} (of ${most})`,
      box(entry.parts?.[name], { placeholder: earned }),
    ]),
  ];
  function save() {
    const points = Object.fromEntries(
      parts.filter(([, , input]) => input.value.trim()).map(([name, , input]) => [name, input.value]),
    );
    const typed = {
      total: total.value.trim(),
      adjust: adjust.value.trim(),
      reason: reason.value.trim(),
      parts: points,
    };
    const changesScore =
      typed.total || typed.adjust || Object.keys(points).some((name) => !it.texts.some((text) => text.name === name));
    if (changesScore && !typed.reason) return (goTo(reason), say("Give a reason, which the student will see.", true));
    return decide(it, { ...entry, ...(typed.total && { accept: false, follow_through: false }), ...typed });
  }
  const hasEntry = Object.keys(entry).length > 0;
  return el(
    "details",
    { id: "decision", class: "card", open: Boolean(entry.reason) && "" },
    el("summary", {}, hasEntry ? `Your decision${decidedSoFar(entry)}` : "Points and comment"),
    fields(
      field(`Total (of ${desk.maxScore})`, total),
      field("Adjust by", adjust),
      field("Reason or comment, shown to the student", reason),
    ),
    fields(parts.map(([, title, input]) => field(title, input))),
    fields(
      primaryButton("Save", () => inTurn(save)),
      hasEntry && button("Remove my decision", () => inTurn(() => decide(it, {}))),
    ),
  );
}

function decidedSoFar({ accept, follow_through, noted, file }) {
  const said = [
    accept && "accepted",
    follow_through && "follow-through granted",
    noted && "left as it is",
    file && (file.startsWith("kept/scripts/") ? "a typed script counts" : `use ${file}`),
  ].filter(Boolean);
  return said.length ? `: ${said.join(", ")}` : "";
}

// An answer in words. The digits give the points and comment that a classmate had.
function textCard(it, text) {
  const give = (points, comment) => {
    const { parts, comments } = amended(it, {});
    const { [text.name]: _, ...others } = comments ?? {};
    return decide(
      it,
      amended(it, {
        parts: { ...parts, [text.name]: String(points) },
        comments: comment ? { ...others, [text.name]: comment } : others,
      }),
    );
  };
  const save = () => give(points.value, comment.value.trim());
  const box = boxesFor(save);
  const points = box(it.entry.parts?.[text.name]);
  const comment = box(it.entry.comments?.[text.name], { size: 60 });
  const hasKeys = text === (it.texts.find((each) => each.isWaiting) ?? it.texts[0]);
  const reused = text.reusable.map((each, i) => {
    const [label, use] = [
      `${each.points}${each.comment && `: ${each.comment}`}`,
      () => give(each.points, each.comment),
    ];
    return hasKeys ? keyButton(String(i + 1), label, use) : button(label, () => inTurn(use));
  });
  return el(
    "div",
    { class: hasKeys ? "card text-mark" : "card" },
    text.answers.map((answer) => [el("h3", {}, answer.prompt), el("blockquote", {}, answer.text || "Left blank.")]),
    fields(
      field(`Points (of ${text.most})`, points),
      field("Comment", comment),
      primaryButton("Give", () => inTurn(save)),
    ),
    reused.length > 0 && el("div", { class: "reusable" }, reused),
  );
}
