// Asking Python in a worker, so that typing never waits for it. The handlers are in web/handlers.py.
//
// Its files lie at the end of the page (web/runtime.py), so the worker starts once they have been read.

const waitingForPython = new Map();
let questionsAsked = 0;
let isPythonReady = false;

const pythonWorker = new Promise((resolve, reject) => {
  const fail = () =>
    reject(new Trouble("This browser could not start the checker. You can still work, save and hand in."));
  addEventListener("DOMContentLoaded", () => {
    try {
      // From disk, a module worker starts from a data address but not from a blob.
      const worker = new Worker(`data:text/javascript,${encodeURIComponent(byId("worker").textContent)}`, {
        type: "module",
      });
      worker.onerror = fail;
      worker.onmessage = ({ data }) => {
        if (data.started === undefined) return waitingForPython.get(data.id)(data.reply);
        isPythonReady = data.started;
        return data.started ? resolve(worker) : fail();
      };
      const files = [...document.querySelectorAll("script[data-file]")].map((each) => [
        each.dataset.file,
        each.textContent,
      ]);
      worker.postMessage(Object.fromEntries(files));
    } catch {
      fail();
    }
  });
});
pythonWorker.catch(() => null); // it is told when Python is first needed

async function askPython(name, request) {
  const wasReady = isPythonReady;
  if (!wasReady) say("The checker is starting. This takes a few seconds, once.");
  const worker = await pythonWorker;
  if (!wasReady) say("");
  const id = (questionsAsked += 1);
  worker.postMessage({ id, name, request: JSON.stringify(request) });
  const reply = JSON.parse(await new Promise((resolve) => waitingForPython.set(id, resolve)));
  waitingForPython.delete(id);
  if (reply.error) throw new Trouble(reply.error);
  return reply;
}
