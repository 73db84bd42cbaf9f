// Opening an answer file in the assignment's page. Without Python, it must be one that the page saved.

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
  const student = String(about.student || currentStudent);
  if (!student) throw new Trouble("That file does not say whose it is. Type your id first, and then open it.");
  const stampOf = (lines) =>
    lines
      .filter((line) => /^(set|variant):/.test(line))
      .join()
      .replace(/\s/g, "");
  const found = await findStudent(student);
  const sheet = found && (await sheetOf(found.variant, student));
  if (!sheet || ![stampOf(sheet.stamp), ""].includes(stampOf(about.stamp))) {
    throw new Trouble("That file is from another assignment, or another student's problems.");
  }
  const opened = state ? { works: state.works, isWhole: true } : await readByPython(sheet, file);
  const kept = assignmentStore(sheet, found.key).load()?.works ?? (await olderCopies(found))[0]?.works;
  if (await mayReplace(sheet, kept, opened.works)) takeOpened(await begin(student), { ...opened, text: file.text });
}

async function readByPython(sheet, file) {
  const { written } = await askPython("read", { file: file.base64, sheet: unansweredText(sheet) });
  return worksFromWritten(sheet, written);
}
