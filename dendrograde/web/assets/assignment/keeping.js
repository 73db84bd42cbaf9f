// Where a student's work on this assignment is kept.

const COOKIE_DAYS = 120;
const LONGEST_COOKIE = 3900;

// Firefox gives each copy of a file its own storage, but one jar of cookies. So on disk, where a cookie is sent to
// nobody, the work is kept there as well, and a second download of the page opens with it.
function assignmentStore(sheet, key) {
  const store = browserStore(key);
  if (location.protocol !== "file:") return store;
  const cookie = cookieCalled(`dendrograde-${checksum(key)}`);
  return {
    ...store,
    load() {
      const [kept, copy] = [store.load(), parsedJson(cookie.get())];
      if (!copy || kept?.at >= copy.at) return kept;
      return copy.packed ? { works: unpackWorks(sheet, copy.packed), savedSum: copy.savedSum, at: copy.at } : null;
    },
    save(record) {
      const at = Date.now();
      cookie.set(JSON.stringify({ at, savedSum: record.savedSum, packed: packWorks(sheet, record.works) }));
      return store.save({ ...record, at });
    },
    erase() {
      store.erase();
      cookie.set(JSON.stringify({ at: Date.now() })); // so that the other copies' work is out of date too
    },
  };
}

// Text that is too long for a cookie leaves the old one in place.
function cookieCalled(name) {
  const jar = () => (isFramed ? { cookie: "" } : document);
  return {
    get: () => decodeURIComponent(jar().cookie.split("; ").find((each) => each.startsWith(`${name}=`))?.slice(name.length + 1) ?? ""),
    set(text) {
      const value = text.replace(/[^ -~]+|[%;]/g, (characters) => encodeURIComponent(characters.toWellFormed()));
      if (value.length < LONGEST_COOKIE) jar().cookie = `${name}=${value}; path=/; max-age=${COOKIE_DAYS * 86400}; samesite=strict`;
    },
  };
}

// Version 0.2 kept work under each identifier that was typed. These are the student's, fullest first.
async function olderCopies({ variant, key }) {
  const start = `${DATA.set}:${variant}:`;
  const copies = [];
  for (const typed of onComputer.endings(start)) {
    const owner = (await findStudent(typed)) ?? (await findStudent(typed.toUpperCase()));
    if (owner?.key === key) copies.push({ typed, works: onComputer.get(start + typed), remove: () => onComputer.remove(start + typed) });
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
    const notice = el("div", { class: "card tip" }, fields(`Other work of yours was kept under "${copy.typed}".`, button("Open it instead", use)));
    return notice;
  });
}
