// node run_pack.mjs OUTPUT_FOLDER MICROPIP_WHEEL WHEEL...
// Installs the wheels in Pyodide and runs pack.py there, since bytecode must come from the Python that will run it.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { loadPyodide } from "pyodide";
import { startPacked } from "./packed.mjs";

// Node would otherwise print Pyodide's whole minified source ahead of the message.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const [output, micropip, ...wheels] = process.argv.slice(2);
const pyodide = await loadPyodide();

// Outside site-packages, so that it is not packed.
pyodide.unpackArchive(new Uint8Array(readFileSync(micropip)), "zip", { extractDir: "/tools" });
for (const name of ["pack.py", "sitecustomize.py"]) {
  pyodide.FS.writeFile(`/tools/${name}`, readFileSync(new URL(name, import.meta.url)));
}
pyodide.runPython("import sys; sys.path.append('/tools')");

for (const wheel of wheels) {
  pyodide.FS.writeFile(`/tmp/${basename(wheel)}`, readFileSync(wheel));
  await pyodide.pyimport("micropip").install.callKwargs(`emfs:/tmp/${basename(wheel)}`, { deps: false });
}

const [files, named] = pyodide.pyimport("pack").pack();
for (const name of files) writeFileSync(join(output, name), files.get(name).toJs());

const pruned = await startPacked(output);
for (const name of named) pruned.pyimport(name);
