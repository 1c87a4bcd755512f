// Prints, as JSON, the VS Code extension as one script and the names of the packages that are in it.
import { buildSync } from "esbuild";

const { outputFiles, metafile } = buildSync({
  entryPoints: ["js/vscode/extension.js"],
  bundle: true,
  platform: "node",
  format: "cjs",
  external: ["vscode"],
  metafile: true,
  logLevel: "error",
  write: false,
});
const names = Object.keys(metafile.inputs).map((path) => /^node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1]);
const packages = [...new Set(names.filter(Boolean))].sort();
process.stdout.write(JSON.stringify({ script: outputFiles[0].text, packages }));
