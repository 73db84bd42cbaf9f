// The saved file is the answer, and then the work itself in a last comment, so that it reopens without Python.

const STATE_MARK = "# page: ";
const STATE_NOTE = "# The next line lets the answer page reopen this file. It is never marked.";

const checksum = (text) => [...text].reduce((sum, character) => (sum * 31 + character.codePointAt(0)) % 1000000007, 0);

// Comments and spacing do not count, so a file that came back with feedback still opens.
const contentSum = (text) => checksum(text.replace(/(^|\s)#.*/gm, "").replace(/\s/g, ""));

function savedText(sheet, works) {
  const text = answerText(sheet, works);
  return `${text}\n${STATE_NOTE}\n${STATE_MARK}${oneLineJson({ who: sheet.student, works, sum: contentSum(text) })}\n`;
}

// `{who, works}` from a file that the page saved, or null if it saved no such file or the file was edited since.
function savedState(text) {
  const line = text.split(/\r?\n/).find((each) => each.startsWith(STATE_MARK)) ?? "";
  const state = parsedJson(line.slice(STATE_MARK.length));
  return state?.sum === contentSum(text) && Array.isArray(state.works) ? state : null;
}

// The feedback that `grade` writes as comments below a returned file, or "".
function returnedFeedback(text) {
  const lines = text.trimEnd().split(/\r?\n/);
  const lastOwn = lines.findLastIndex((line) => !line.startsWith("#") || line.startsWith(STATE_MARK));
  const comments = lines
    .slice(lastOwn + 1)
    .map((line) => line.slice(2))
    .join("\n");
  return /\bfeedback\b/i.test(comments) ? comments : "";
}

function parsedJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
