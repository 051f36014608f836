// node scripts.js FOLDER PATH...: prints JSON of the folder's scripts and style sheets as they are to be served.

import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const OLDEST_BROWSERS = ["chrome112", "firefox121", "safari16.4"];
const BUNDLES = ["scripts/site.js", "scripts/runner/editor.js", "styles/site.css"];

const [folder, ...paths] = process.argv.slice(2);
const slashed = (path) => path.replaceAll("\\", "/");

/** A font or picture that a sheet names stays a file of its own, and the bundle points at it. */
const leaveFiles = {
  name: "leave files",
  setup: (bundler) =>
    bundler.onResolve({ filter: /./ }, ({ kind, path, resolveDir }) => {
      if (kind !== "url-token") return;
      if (/^([/#]|\w+:)/.test(path)) return { path, external: true };
      return { path: slashed(relative(join(folder, "styles"), join(resolveDir, path))), external: true };
    }),
};

const served = {};
// Each file keeps its address, and a bundle also holds all that it imports.
for (const bundle of [false, true]) {
  const { outputFiles } = await build({
    entryPoints: paths.filter((path) => BUNDLES.includes(path) === bundle),
    absWorkingDir: folder,
    nodePaths: [fileURLToPath(new URL("../../node_modules", import.meta.url))],
    outbase: ".",
    outdir: "served",
    write: false,
    bundle,
    minify: bundle,
    plugins: [leaveFiles],
    format: bundle ? "esm" : undefined,
    target: OLDEST_BROWSERS,
    charset: "utf8",
  }).catch(() => process.exit(1)); // esbuild has said why
  for (const { path, text } of outputFiles) served[slashed(relative(`${folder}/served`, path))] = text;
}
console.log(JSON.stringify(served));
