// The review desk opens on the first student who needs attention.

showScreen(deskLayout());
showActions(
  keyButton("/", "Find", () => goTo(byId("search"))),
  keyButton("E", "Paper scripts", () => leaveFor({ paper: true })),
  keyButton("H", "Summary", () => leaveFor({})),
  keyButton("U", "Undo", undo, { id: "undo" }),
);
addEventListener("keydown", pressByKey, true);
addEventListener("beforeunload", (event) => desk.unsaved() && event.preventDefault());
inTurn(async () => {
  learn(await askPython("class", {}));
  const hasWork = desk.students.some((each) => each.status !== "missing") || desk.strays.length > 0;
  await open(hasWork ? (attentionPlaces()[0] ?? {}) : { paper: true });
});
