// Runs in the worker: starts Python from the files that the page sends, then passes its requests to mcpconf.web.
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "../node_modules/pyodide/pyodide-lock.json";
import { writeFiles } from "./site-packages.js";

const inbox = new ReadableStream({ start: (queue) => (onmessage = ({ data }) => queue.enqueue(data)) }).getReader();
const receive = async () => (await inbox.read()).value;
const failToStart = (error) => postMessage({ failure: String(error?.message ?? error) });
// A traceback could quote the config, and nothing of it may reach a log.
const silence = () => {};

async function start() {
  const [interpreter, library, index, contents] = [receive(), receive(), receive(), receive()];
  const realFetch = fetch;
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => new Response(await (url.pathname.endsWith(".wasm") ? interpreter : library), { headers });
  // Pyodide only logs a failure here, and then waits forever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...args) => instantiate(...args).catch(failToStart);

  const pyodide = await loadPyodide({
    createPyodideModule,
    indexURL: "file:///embedded/",
    lockFileContents: { info, packages: {} },
    fsInit: (FS, { sitePackages }) => writeFiles(FS, sitePackages, index, contents).catch(failToStart),
    stdout: silence,
    stderr: silence,
  });
  // From here on it is the browser's policy that refuses a request, as a sceptic can try for themselves.
  self.fetch = realFetch;
  postMessage({ stage: "Python started" });
  // Loaded now, while the user is still finding their file.
  pyodide.pyimport("mcpconf.web.check");
  return pyodide.pyimport("mcpconf.web");
}

async function serve({ handle }) {
  postMessage({ answer: "ready" });
  try {
    for (;;) postMessage({ answer: handle(await receive()) });
  } catch {
    postMessage({ failure: "Python stopped" });
  }
}

start().then(serve, failToStart);
