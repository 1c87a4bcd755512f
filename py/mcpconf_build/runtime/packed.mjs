// Starts Python under Node from the files that pack.py made, as the page's worker does.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";
import { writeFiles } from "../../../js/site-packages.js";

export function startPacked(folder) {
  const read = (name) => new Uint8Array(readFileSync(join(folder, name))).buffer;
  return loadPyodide({
    stdLibURL: join(folder, "python_stdlib.zip"),
    fsInit: (FS, { sitePackages }) =>
      writeFiles(FS, sitePackages, read("site-packages.json"), read("site-packages.bin")),
  });
}
