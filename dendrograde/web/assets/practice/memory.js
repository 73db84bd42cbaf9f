// The misconceptions that checks have named in this browser, the latest first.

const MOST_REMEMBERED = 5;
const misconceptionsMet = () => onComputer.get("misconceptions") ?? [];

// Each is kept with the exercise that showed it, so that another of that kind can be set.
// The first hint names none, so Python is asked again for the second.
async function rememberMisconceptions(session, marks) {
  if (!marks.some((mark) => mark.verdict === "wrong")) return;
  const { misconceptions: found } = await askPython("check", { answer: session.text(), hint: 2 });
  const latest = found.map(({ exercise, code, title }) => {
    const exercises = session.sheet.exercises.filter((each) => each.name === exercise);
    return { code, title, answer: unansweredText({ stamp: [], exercises }) };
  });
  const older = misconceptionsMet().filter((old) => !latest.some((each) => each.code === old.code));
  if (latest.length) onComputer.set("misconceptions", [...latest, ...older].slice(0, MOST_REMEMBERED));
}

function misconceptionCard() {
  const [last, ...older] = misconceptionsMet();
  if (!last) return null;
  const forget = () => {
    onComputer.remove("misconceptions");
    showHome();
  };
  return card(
    "Your last misconception",
    el("p", {}, el("strong", {}, last.title), ". Try a problem on which it gives the wrong answer."),
    older.length > 0 && muted(`Earlier: ${older.map((each) => each.title).join("; ")}.`),
    fields(
      primaryButton("Test me on this", () => startFrom("like", { answer: last.answer, exposing: last.code })),
      button("Forget these", forget),
    ),
  );
}
