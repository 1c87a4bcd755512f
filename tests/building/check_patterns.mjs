// node check_patterns.mjs PACKED_FOLDER SITECUSTOMIZE: prints how many packed patterns there are, and those that differ.
import { readdirSync, readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
for (const name of readdirSync(process.argv[2])) {
  pyodide.FS.writeFile(`/tmp/${name}`, readFileSync(`${process.argv[2]}/${name}`));
}
pyodide.FS.writeFile("/tmp/packed.py", readFileSync(process.argv[3]));
pyodide.runPython(`
import json, sys
sys.path.append("/tmp")
from packed import _PROGRAMS, _compile, _from_source
pairs = [(_compile(*key), _from_source(*key)) for key in _PROGRAMS]
differing = [repr(a) for a, b in pairs if (a, a.groups, dict(a.groupindex)) != (b, b.groups, dict(b.groupindex))]
print(json.dumps([len(pairs), differing]))
`);
