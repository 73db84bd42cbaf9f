// A student's attempt, kept by the LMS. Until the LMS has taken a change, this computer keeps it as well.
//
// Its state is `{at, variant, percent, packed}`: when it last changed, whose problems they are, the score once it
// is submitted (null before), and the work.
//
// An LMS tells a tab the state only at its launch, so tabs tell each other. Otherwise one that was left open could
// overwrite newer work, or submit again after the other had shown the values.

const PAUSE_BEFORE_SENDING = 1000;
const PAUSE_BEFORE_RETRYING = 20000;

// This asks the LMS to hand the state back next time, which is also what keeps a submitted attempt closed.
const KEEP_THE_STATE = { "cmi.core.exit": "suspend" };

const stateAsText = ({ at, variant, percent, packed }) => [DATA.set, at, variant, percent ?? "", packed].join(" ");

// What an earlier package left in this activity is not work on these problems.
function stateFromText(text) {
  const [set, at, variant, percent, ...packed] = text.split(" ");
  if (set !== DATA.set || !DATA.variants.includes(variant)) return null;
  return { at: Number(at), variant, percent: percent ? Number(percent) : null, packed: packed.join(" ") };
}

class Attempt {
  constructor(lms) {
    Object.assign(this, { lms, problem: "", onChange: () => null, onOtherTab: () => null });
    this.student = lms.get("cmi.core.student_id").trim();
    this.isForCredit = lms.get("cmi.core.credit") !== "no-credit";
    this.copyKey = `unsent:${DATA.set}:${this.student}`;
    const [held, copy] = [stateFromText(lms.get("cmi.suspend_data")), onComputer.get(this.copyKey)];
    const isCopyNewer = this.isForCredit && copy && (!held || (held.percent === null && copy.at > held.at));
    this.state = isCopyNewer ? copy : held;
    const lacksScore = this.isClosed && lms.get("cmi.core.score.raw") === "";
    this.isSent = !this.isForCredit || Boolean(held && !isCopyNewer && !lacksScore);
    if (this.isSent && this.isForCredit) onComputer.remove(this.copyKey);
    this.tabs = new BroadcastChannel(this.copyKey);
    this.tabs.onmessage = ({ data }) => this.follow(data);
  }

  // This tab's side of the LMS is given the state too, or it would commit its older one on leaving.
  follow(state) {
    if (!this.isForCredit || !this.state || this.isClosed) return;
    const isNews = state.percent !== null || (state.at > this.state.at && state.packed !== this.state.packed);
    if (!isNews) return;
    Object.assign(this, { state, isSent: false, hasCopy: onComputer.set(this.copyKey, state) });
    this.sendAfter(PAUSE_BEFORE_SENDING);
    this.onOtherTab();
  }

  get isClosed() {
    return Boolean(this.state) && this.state.percent !== null;
  }

  get fits() {
    return stateAsText(this.state).length <= DATA.mostCharacters;
  }

  change(changes) {
    this.state = { ...this.state, ...changes, at: Math.max(Date.now(), (this.state?.at ?? 0) + 1) };
    if (!this.isForCredit) return;
    this.isSent = false;
    this.hasCopy = onComputer.set(this.copyKey, this.state);
    this.tabs.postMessage(this.state);
    this.sendAfter(PAUSE_BEFORE_SENDING);
    this.onChange();
  }

  sendAfter(pause) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(), pause);
  }

  send() {
    clearTimeout(this.timer);
    if (this.isSent) return;
    try {
      this.write();
      Object.assign(this, { isSent: true, problem: "" });
      onComputer.remove(this.copyKey);
    } catch (error) {
      if (!(error instanceof LmsFailure)) throw error;
      this.problem = error.message;
      this.change({}); // Moodle sends only what has changed since the last commit, even one that failed
      this.sendAfter(PAUSE_BEFORE_RETRYING);
    }
    this.onChange();
  }

  write() {
    if (!this.fits) throw new LmsFailure("it is longer than the LMS can hold, so shorten your longest values");
    if (this.isClosed && this.problem) {
      this.lms.set({ "cmi.core.lesson_status": "incomplete", "cmi.core.score.raw": "" }); // so that they change again
      this.lms.commit();
    }
    this.lms.set(this.values());
    this.lms.commit();
  }

  values() {
    const work = { "cmi.suspend_data": stateAsText(this.state), ...KEEP_THE_STATE };
    if (!this.isClosed) return { ...work, "cmi.core.lesson_status": "incomplete" };
    const score = { "cmi.core.score.min": 0, "cmi.core.score.max": 100, "cmi.core.score.raw": this.state.percent };
    return { ...work, ...score, "cmi.core.lesson_status": "completed" };
  }

  // Browsers block a commit from a page that is closing. Finishing implies one, which the LMS has ways to deliver.
  leave() {
    clearTimeout(this.timer);
    this.tabs.close();
    try {
      if (this.isForCredit) this.lms.set(this.state && !this.isSent && this.fits ? this.values() : KEEP_THE_STATE);
      this.lms.finish();
    } catch {
      // Nobody can be told now. What was not sent is still on this computer.
    }
  }

  // A session's store. Its own record also has what packing leaves out, such as steps that are set aside.
  storeFor(sheet) {
    let own = { packed: "", record: null };
    const load = () => {
      const { packed } = this.state;
      if (packed !== own.packed) own = { packed, record: { works: unpackWorks(sheet, packed || "[]") } };
      return own.record;
    };
    const save = (record) => {
      own = { packed: packWorks(sheet, record.works), record };
      if (!this.isClosed && own.packed !== this.state.packed) this.change({ packed: own.packed });
    };
    return { load, save };
  }
}
