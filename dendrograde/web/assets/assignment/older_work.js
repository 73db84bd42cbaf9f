// Work that version 0.2 left in the browser. It kept a copy under each identifier that was typed.

// The student's copies, fullest first.
async function olderCopies({ variant, key }) {
  const start = `${DATA.set}:${variant}:`;
  const copies = [];
  for (const typed of onComputer.endings(start)) {
    const owner = (await findStudent(typed)) ?? (await findStudent(typed.toUpperCase()));
    if (owner?.key === key)
      copies.push({ typed, works: onComputer.get(start + typed), remove: () => onComputer.remove(start + typed) });
  }
  return copies.sort((a, b) => amountOf(b.works) - amountOf(a.works));
}

// The fullest copy becomes their work. Any other stays until they have looked at it.
function adoptOlderCopies(session, copies) {
  const take = (copy) => {
    session.replace(copy.works);
    if (session.isKept) copy.remove();
  };
  const waiting = copies.filter((copy) => amountOf(copy.works));
  if (session.isBlank && waiting.length) take(waiting.shift());
  return waiting.map((copy) => {
    const use = () => {
      take(copy);
      notice.remove();
      say("That work is open. Undo brings back what was here, until you close this tab.");
    };
    const notice = el(
      "div",
      { class: "card tip" },
      fields(`Other work of yours was kept under "${copy.typed}".`, button("Open it instead", use)),
    );
    return notice;
  });
}
