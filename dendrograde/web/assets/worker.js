// Runs Python in a worker. The first message holds its files, gzipped and in base64; each later one is a question.

const FAILED = JSON.stringify({ error: "dendrograde itself failed. This is not your fault." });

function unpacked(base64, type = "") {
  const bytes =
    Uint8Array.fromBase64?.(base64) ?? Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}

async function imported(base64) {
  return import(`data:text/javascript,${encodeURIComponent(await unpacked(base64).text())}`);
}

async function start(files) {
  // Pyodide fetches its parts by name, and every one of them is here.
  self.fetch = async (address) => {
    const name = String(address).split("/").at(-1);
    return unpacked(files[name], name.endsWith(".wasm") ? "application/wasm" : "");
  };
  const [{ loadPyodide }, { default: createPyodideModule }, lockFileContents, ours] = await Promise.all([
    imported(files["pyodide.mjs"]),
    imported(files["pyodide.asm.mjs"]),
    unpacked(files["pyodide-lock.json"]).text(),
    unpacked(files["dendrograde.zip"]).arrayBuffer(),
  ]);
  const pyodide = await loadPyodide({ indexURL: "file:///", createPyodideModule, lockFileContents });
  pyodide.unpackArchive(ours, "zip");
  return pyodide.runPython(`
import sys
sys.dont_write_bytecode = True
from dendrograde.web.in_browser import respond
respond`);
}

self.onmessage = async ({ data: files }) => {
  try {
    const respond = await start(files);
    self.onmessage = ({ data: { id, name, request } }) => {
      try {
        postMessage({ id, reply: respond(name, request) });
      } catch (error) {
        console.error(error);
        postMessage({ id, reply: FAILED });
      }
    };
    postMessage({ started: true });
  } catch (error) {
    console.error(error);
    postMessage({ started: false });
  }
};
