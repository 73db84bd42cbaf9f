// Opening an answer file in the assignment's page. Without Python, it must be one that the page saved.

const LOOK_AGAIN = "Yours may have been saved beside it, under a name such as answer (1).yaml.";

// The set and variant that these lines name, or "".
const stampIn = (lines) =>
  lines
    .filter((line) => /^(set|variant):/.test(line))
    .join()
    .replace(/\s/g, "");

async function openAnswer(file, currentStudent) {
  const state = savedState(file.text);
  if (!state && !DATA.hasPython) {
    throw new Trouble(
      "This page can reopen only a file that it saved, unedited. An edited file can still be handed in.",
    );
  }
  const about = state
    ? { student: state.who, stamp: file.text.split(/\r?\n/) }
    : await askPython("identify", { file: file.base64 });
  if (state && !stampIn(about.stamp)) throw new Trouble(`That file is a practice problem. ${LOOK_AGAIN}`);
  const owner = String(about.student || currentStudent);
  if (!owner) throw new Trouble("That file does not say whose it is. Type your id first, and then open it.");
  const student = currentStudent || owner;
  const found = await findStudent(owner);
  const sheet = found && (await sheetOf(found.variant, student));
  if (!sheet || ![stampIn(sheet.stamp), ""].includes(stampIn(about.stamp))) {
    throw new Trouble(`That file is from another assignment, or another student's problems. ${LOOK_AGAIN}`);
  }
  const isTheirOwn = found.key === (await findStudent(student)).key;
  if (!isTheirOwn) throw new Trouble(`That file is another student's. ${LOOK_AGAIN}`);
  const opened = state ? { works: state.works, isWhole: true } : await readByPython(sheet, file);
  const kept = assignmentStore(sheet, found.key).load()?.works ?? (await olderCopies(found))[0]?.works;
  if (await mayReplace(sheet, kept, opened.works)) takeOpened(await begin(student), { ...opened, text: file.text });
}

async function readByPython(sheet, file) {
  const { written } = await askPython("read", { file: file.base64, sheet: unansweredText(sheet) });
  return worksFromWritten(sheet, written);
}
