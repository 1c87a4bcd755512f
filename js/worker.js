// Runs in the worker: starts Python from the embedded files, then passes requests to mcpconf.web.
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "../node_modules/pyodide/pyodide-lock.json";
import { unpack } from "./unpack.js";

const silence = () => {};
const failToStart = (error) => postMessage({ failure: String(error?.message ?? error) });

async function writeSitePackages(files, FS, folder) {
  const bytes = new Uint8Array(await unpack(files["site-packages.bin"]).arrayBuffer());
  let offset = 0;
  for (const [path, size] of await unpack(files["site-packages.json"]).json()) {
    FS.mkdirTree(`${folder}/${path}`.replace(/\/[^/]+$/, ""));
    FS.writeFile(`${folder}/${path}`, bytes.subarray(offset, (offset += size)));
  }
}

async function start(files) {
  const realFetch = fetch;
  self.fetch = async (url) => unpack(files[url.pathname.split("/").pop()], "application/wasm");
  // Pyodide only logs a failure here, and then waits forever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...args) => instantiate(...args).catch(failToStart);

  const pyodide = await loadPyodide({
    createPyodideModule,
    indexURL: "file:///embedded/",
    lockFileContents: { info, packages: {} },
    fsInit: (FS, { sitePackages }) => writeSitePackages(files, FS, sitePackages).catch(failToStart),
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
  postMessage({});
}

onmessage = ({ data }) => start(data).catch(failToStart);
