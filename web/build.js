// Usage: node build.js OUTPUT
// Writes the page as one HTML file, with `{{data}}` where gclust inserts a report's data.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buildSync } from "esbuild";

const root = import.meta.dirname;
const [outputPath] = process.argv.slice(2);
if (outputPath === undefined) throw new Error("missing output path; usage: node build.js OUTPUT");

/** @param {string} path relative to web/ */
function readText(path) {
  return readFileSync(join(root, path), "utf8");
}

/**
 * Returns the minified bundle of `entryPath`, and the paths of its inputs.
 * @param {string} entryPath
 */
function bundleFile(entryPath) {
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: root,
    entryPoints: [entryPath],
    bundle: true,
    minify: true,
    format: "esm",
    // The browsers of 2023, which docs/report.md promises.
    target: ["chrome111", "firefox115", "safari16.4"],
    metafile: true,
    write: false,
  });
  return { text: outputFiles[0].text, inputPaths: Object.keys(metafile.inputs) };
}

/**
 * Returns the licences of the packages that `inputPaths` belong to, escaped for HTML.
 * @param {string[]} inputPaths
 */
function collectLicences(inputPaths) {
  const names = new Set(inputPaths.flatMap((path) => path.match(/(?<=node_modules\/)[^/]+/) ?? []));
  const namesByLicence = Map.groupBy([...names].sort(), (name) => readText(`node_modules/${name}/LICENSE`));
  const text = [...namesByLicence].map(([licence, group]) => `${group.join(", ")}\n\n${licence}`).join("\n\n");
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

const script = bundleFile("src/main.js");
const page = readText("src/index.html")
  .replace("{{licence}}", () => collectLicences(script.inputPaths))
  .replace('<link rel="stylesheet" href="style.css">', () => `<style>${bundleFile("src/style.css").text}</style>`)
  .replace('<script type="module" src="main.js">', () => `<script type="module">${script.text}`);
mkdirSync(dirname(outputPath), { recursive: true });
writeFileSync(outputPath, page);
