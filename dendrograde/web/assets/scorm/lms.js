// The LMS's side of SCORM 1.2. A call that it refuses is thrown as an LmsFailure.

class LmsFailure extends Error {}

// The LMS puts `API` in a frame around this one, or around the window that opened it.
function findApi() {
  for (const start of [window, top.opener].filter(Boolean)) {
    for (let frame = start; ; frame = frame.parent) {
      try {
        if (frame.API) return frame.API;
      } catch {
        // A frame from another site cannot be looked into, but one beyond it may be the LMS's.
      }
      if (frame === frame.parent) break;
    }
  }
  return null;
}

class Lms {
  constructor(api) {
    this.api = api;
    this.must("LMSInitialize", "");
  }

  call(name, ...given) {
    try {
      return { reply: String(this.api[name](...given)), code: String(this.api.LMSGetLastError()) };
    } catch (error) {
      throw new LmsFailure(error.message);
    }
  }

  failure(code) {
    return new LmsFailure(code === "0" ? "it gave no reason" : `error ${code}, ${this.api.LMSGetErrorString(code)}`);
  }

  must(name, ...given) {
    const { reply, code } = this.call(name, ...given);
    if (reply !== "true") throw this.failure(code);
  }

  // A failed read also gives "", which must not be taken for a blank sheet.
  get(element) {
    const { reply, code } = this.call("LMSGetValue", element);
    if (code !== "0") throw this.failure(code);
    return reply;
  }

  set(values) {
    for (const [element, value] of Object.entries(values)) this.must("LMSSetValue", element, String(value));
  }

  commit() {
    this.must("LMSCommit", "");
  }

  finish() {
    this.must("LMSFinish", "");
  }
}
