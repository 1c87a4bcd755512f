// node check_patterns.mjs PACKED_FOLDER: prints how many packed patterns there are, and those that differ.
import { startPacked } from "../../py/mcpconf_build/runtime/packed.mjs";

(await startPacked(process.argv[2])).runPython(`
import json
from sitecustomize import _PROGRAMS, _compile, _from_source
pairs = [(_compile(*key), _from_source(*key)) for key in _PROGRAMS]
differing = [repr(a) for a, b in pairs if (a, a.groups, dict(a.groupindex)) != (b, b.groups, dict(b.groupindex))]
print(json.dumps([len(pairs), differing]))
`);
