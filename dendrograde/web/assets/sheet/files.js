// Saving the answer as a file or as text, and opening one.

const LARGEST_FILE = 5e6;
const isFramed = window.top !== window;

const inBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

function download(name, content) {
  const link = el("a", { href: URL.createObjectURL(new Blob([content])), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

const saveButton = (session, isPrimary = false) =>
  button(["Save", onWide(" answer.yaml")], () => saveAnswer(session), {
    "aria-label": "Save answer.yaml",
    class: isPrimary && "primary",
  });
const copyButton = (session) => button("Copy the answer as text", () => showAsText(session));

// A frame may forbid downloads without telling us, so there only the student can say that it worked.
async function saveAnswer(session) {
  session.catchUp();
  download("answer.yaml", savedText(session.sheet, session.works));
  if (isFramed) {
    const doubt = el("p", {}, "This page is shown inside another, which may block downloads.");
    const reply = await showDialog("Did answer.yaml download?", doubt, ["No, copy it as text", "Yes"]);
    if (reply !== "Yes") return reply && showAsText(session);
  }
  session.markSaved();
  const left = leftToDo(session.sheet, session.works);
  say(left ? `Saved answer.yaml, with ${left} still to do.` : "Saved answer.yaml, with everything filled in.");
}

function showAsText(session) {
  const text = el(
    "textarea",
    { rows: 10, readonly: "", "aria-label": "The text of answer.yaml" },
    savedText(session.sheet, session.works),
  );
  const how = el(
    "p",
    {},
    "Copy all of this into a plain text file called answer.yaml. It is the same as the saved file.",
  );
  showDialog("Your answer as text", [how, text], ["Close"]);
  text.select();
}

// `use({text, base64})` is given the file that the student chooses.
function openButton(label, use) {
  const read = async (file) => {
    if (file.size > LARGEST_FILE) throw new Trouble("That file is too large to be an answer.");
    const bytes = new Uint8Array(await file.arrayBuffer());
    await use({ text: new TextDecoder().decode(bytes), base64: inBase64(bytes) });
  };
  return button(label, () => {
    const input = el("input", { type: "file", onchange: () => input.files[0] && read(input.files[0]) });
    input.click();
  });
}

// Whether the file's work may take the place of what is kept. It asks only if something would be lost.
async function mayReplace(sheet, kept, works) {
  const [old, opened] = [kept, works].map((each) => packWorks(sheet, restoredWorks(sheet, each)));
  if (!amountOf(kept) || !amountOf(works) || old === opened) return true;
  return askFirst(
    "Replace the work kept here with the file's?",
    "Replace it",
    "They differ. Undo brings it back until you close this tab.",
  );
}

// `opened` is `{works, isWhole, text}`. A blank file replaces nothing.
function takeOpened(session, { works, isWhole, text }) {
  if (amountOf(works)) {
    session.replace(works);
    if (isWhole) session.markSaved();
  }
  const feedback = returnedFeedback(text);
  if (feedback) byId("sheet").prepend(card("The feedback in this file", el("pre", { tabindex: 0 }, feedback)));
  if (isWhole) say("The file is open.");
  else
    say(
      "Some of this file has no place on the page, so keep the original: it is marked whole when you hand it in.",
      true,
    );
}
