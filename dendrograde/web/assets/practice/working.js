// The screen on which a problem is worked and checked.

function showWork(key, sheet) {
  showScreen();
  const session = new Session(sheet, browserStore(key));
  session.keep("saved");
  session.onChange((change) => change === "erased" && go("home"));
  const view = showSheet(session);
  const checking = new Checking(view, (reply) => rememberMisconceptions(session, reply.marks));
  byId("who").textContent = isHandout(sheet) ? `A handout${sheet.student && ` for ${sheet.student}`}` : "Practice";
  showActions(
    button("New problem", () => go("home")),
    button("Practise one like this", () => startFrom("like", { answer: unansweredText(sheet) })),
    !isHandout(sheet) && button("Worked solution", () => go("solution", key)),
    moreMenu(
      !isHandout(sheet) && saveButton(session),
      copyButton(session),
      button("Print", () => print()),
      checking.printButton(),
      DATA.hasPdf && button("Feedback PDF", () => saveFeedback(session, checking.hint || 1)),
      button("Erase this work from this computer", () => eraseSheet(key)),
    ),
  );
  showTools(editingTools(view), isHandout(sheet) && saveButton(session), checking.buttons(true));
  showProgress(session, isHandout(sheet));
  if (sheet.hasHints) say("Check at any step. Hints go from where a slip is, to its kind, the rule and the value.");
  view.focusFirst();
  return session;
}

// It tells no more than the hints that were asked for.
async function saveFeedback(session, hint) {
  download("feedback.pdf", await (await post("feedback.pdf", { answer: session.text(), hint })).blob());
}
