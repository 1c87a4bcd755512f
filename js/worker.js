// Runs in the worker: starts Python from the embedded files, then passes requests to mcpconf.web.
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "../node_modules/pyodide/pyodide-lock.json";
import { unpack } from "./unpack.js";

const silence = () => {};
const nextMessage = () => new Promise((resolve) => (onmessage = ({ data }) => resolve(data)));
const failToStart = (error) => postMessage({ failure: String(error?.message ?? error) });

function writeFiles(FS, folder, index, bytes) {
  let offset = 0;
  for (const [path, size] of index) {
    FS.mkdirTree(`${folder}/${path}`.replace(/\/[^/]+$/, ""));
    FS.writeFile(`${folder}/${path}`, new Uint8Array(bytes, offset, size));
    offset += size;
  }
}

async function start() {
  // The interpreter comes first, so that it compiles while the browser is still reading the rest of the page.
  const compiling = WebAssembly.compileStreaming(unpack(await nextMessage(), "application/wasm"));
  const [library, packages, packageIndex] = (await nextMessage()).map((payload) => unpack(payload));
  const [module, zip, bytes, index] = await Promise.all([
    compiling,
    library.arrayBuffer(),
    packages.arrayBuffer(),
    packageIndex.json(),
  ]);

  // Pyodide fetches two things: the library, and the interpreter, which it hands straight to instantiateStreaming.
  const realFetch = fetch;
  self.fetch = async (url) => new Response(url.pathname.endsWith(".zip") ? zip : null);
  WebAssembly.instantiateStreaming = (_response, imports) =>
    WebAssembly.instantiate(module, imports).then((instance) => ({ module, instance }), failToStart);
  const pyodide = await loadPyodide({
    createPyodideModule,
    indexURL: "file:///embedded/",
    lockFileContents: { info, packages: {} },
    fsInit: (FS, { sitePackages }) => writeFiles(FS, sitePackages, index, bytes),
    // A traceback could quote the config, and nothing of it may reach a log.
    stdout: silence,
    stderr: silence,
  });
  // From here on it is the browser's policy that refuses a request, as a sceptic can try for themselves.
  self.fetch = realFetch;

  const { handle } = pyodide.pyimport("mcpconf.web");
  onmessage = ({ data }) => {
    try {
      postMessage({ answer: handle(data) });
    } catch {
      postMessage({ failure: "" });
    }
  };
  postMessage({ answer: "ready" });
}

start().catch(failToStart);
