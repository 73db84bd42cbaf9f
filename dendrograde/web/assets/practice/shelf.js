// The problems that have been begun in this browser. Each has its own place, so a new one erases none.

const isHandout = (sheet) => sheet.stamp.length > 0;
const sheetKey = (sheet) => `practice:${checksum(unansweredText({ ...sheet, student: sheet.student?.toLowerCase() }))}`;

// Returns its key. Problems that were never begun make way for it.
function shelve(sheet, version = DATA.version) {
  const key = sheetKey(sheet);
  const isStale = ({ key: other, at, isBegun }) => other !== key && !isBegun && Date.now() - at > 864e5;
  for (const entry of shelved().filter(isStale)) unshelve(entry.key);
  onComputer.set(`sheet:${key}`, { sheet, version, at: Date.now() });
  return key;
}

function unshelve(key) {
  onComputer.remove(`sheet:${key}`);
  browserStore(key).erase();
}

// The newest first.
function shelved() {
  const entry = (key) => ({
    key,
    ...onComputer.get(`sheet:${key}`),
    isBegun: amountOf(browserStore(key).load()?.works) > 0,
  });
  return onComputer
    .endings("sheet:")
    .map(entry)
    .filter((each) => each.sheet)
    .sort((a, b) => b.at - a.at);
}

// A sheet that another version of the page kept is made again from its statement.
async function shelvedSheet(key) {
  const kept = onComputer.get(`sheet:${key}`);
  if (!kept || kept.version === DATA.version) return kept?.sheet;
  const { sheet } = await askPython("open", { file: inBase64(new TextEncoder().encode(unansweredText(kept.sheet))) });
  onComputer.set(`sheet:${key}`, { ...kept, sheet, version: DATA.version });
  return sheet;
}

// Version 0.2 had one place for all practice.
function shelveOlderWork() {
  const { works, ...sheet } = onComputer.get("practice") ?? {};
  if (!sheet.exercises) return;
  const store = browserStore(shelve(sheet, null));
  if (!amountOf(store.load()?.works) && store.save({ works })) onComputer.remove("practice");
}
