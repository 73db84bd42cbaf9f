// The line that always says what is left to do, and whether the saved file is current.

function toDoStatus(session) {
  const left = leftToDo(session.sheet, session.works);
  return left ? `To do: ${left}. ` : "Everything is filled in. ";
}

function fileStatus(session) {
  if (session.isSaved) return "The saved file is up to date.";
  return session.savedSum === null ? "Not saved to a file yet." : "Changed since you saved.";
}

// `aboutFile` is false where nothing is handed in as a file.
function showProgress(session, aboutFile = true) {
  const draw = () => {
    setChildren(
      byId("progress"),
      toDoStatus(session),
      aboutFile && el("span", { class: session.isSaved ? "current" : "stale" }, `${fileStatus(session)} `),
      !session.isKept &&
        el("span", { class: "problem" }, "This browser is not keeping your work. Save it before you leave."),
    );
  };
  window.onbeforeunload = (event) => {
    if (!session.isKept && !session.isSaved && !session.isBlank) event.preventDefault();
  };
  session.onChange(draw);
  draw();
}
