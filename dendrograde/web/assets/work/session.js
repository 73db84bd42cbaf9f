// One sheet being worked on: its edits, their undoing, and keeping them in a store that other tabs may share.
//
// A store has `load()`, which gives a record or null, and `save(record)`, which gives false if it could not.
// It may have `watch(onChange)`. A record is `{works, savedSum}`, where the sum is of the last file saved.

const MOST_UNDOS = 200;

function memoryStore(record = null) {
  return { load: () => record, save: (newer) => (record = newer) };
}

class Session {
  constructor(sheet, store) {
    Object.assign(this, { sheet, store, listeners: [], isKept: true });
    this.adopt(store.load());
    store.watch?.(() => this.catchUp());
  }

  // Listeners are told what changed: "value", "shape" (the controls themselves), "saved" or "erased".
  onChange(listener) {
    this.listeners.push(listener);
  }

  tell(change) {
    for (const listener of this.listeners) listener(change);
  }

  adopt(record) {
    this.seen = JSON.stringify(record);
    this.works = restoredWorks(this.sheet, structuredClone(record?.works));
    this.savedSum = record?.savedSum ?? null;
    Object.assign(this, { undos: [], redos: [], typingIn: null });
  }

  // Takes in what another tab has done, so that nothing here overwrites it. False if it erased the work.
  catchUp() {
    const record = this.store.load();
    if (JSON.stringify(record) === this.seen) return true;
    this.adopt(record);
    this.tell(record ? "shape" : "erased");
    return record !== null;
  }

  keep(change) {
    this.isKept = this.store.save({ works: structuredClone(this.works), savedSum: this.savedSum }) !== false;
    this.seen = JSON.stringify(this.store.load());
    this.tell(change);
  }

  // `change(works)` alters them in place. A run of typing in one box is one step to undo.
  edit(change, typingIn = null) {
    const seen = this.seen;
    if (!this.catchUp()) return;
    const isContinued = typingIn !== null && typingIn === this.typingIn;
    if (!isContinued) this.undos = [...this.undos.slice(1 - MOST_UNDOS), structuredClone(this.works)];
    const wasCurrent = seen === this.seen;
    Object.assign(this, { redos: [], typingIn });
    change(this.works);
    this.keep(typingIn !== null && wasCurrent ? "value" : "shape");
  }

  replace(stored) {
    this.edit((works) => works.splice(0, works.length, ...restoredWorks(this.sheet, structuredClone(stored))));
  }

  undo() {
    this.travel("undos", "redos");
  }

  redo() {
    this.travel("redos", "undos");
  }

  travel(from, to) {
    this.catchUp();
    if (!this[from].length) return;
    this[to].push(this.works);
    Object.assign(this, { works: this[from].pop(), typingIn: null });
    this.keep("shape");
  }

  text() {
    return answerText(this.sheet, this.works);
  }

  // The same whichever of their identifiers the student typed.
  sum() {
    return checksum(answerText({ ...this.sheet, student: "" }, this.works));
  }

  markSaved() {
    this.savedSum = this.sum();
    this.keep("saved");
  }

  get isSaved() {
    return this.savedSum === this.sum();
  }

  get isBlank() {
    return amountOf(this.works) === 0;
  }
}
