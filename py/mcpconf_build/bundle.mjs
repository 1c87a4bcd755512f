// node bundle.mjs ENTRY: prints ENTRY and all that it imports as one classic script.
import { buildSync } from "esbuild";

const { outputFiles } = buildSync({
  entryPoints: [process.argv[2]],
  bundle: true,
  format: "iife",
  // The page's own script stays readable for anyone who wants to audit it.
  minify: process.argv.includes("--minify"),
  external: ["node:*", "ws"],
  define: { "import.meta.url": '"file:///embedded/"' },
  logLevel: "error",
  write: false,
});
process.stdout.write(outputFiles[0].text);
