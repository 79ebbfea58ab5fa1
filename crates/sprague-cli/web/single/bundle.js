// Puts the page and the engine into one file: node bundle.js ENGINE.wasm PAGE.html

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const [engine, destination] = process.argv.slice(2);
const web = fileURLToPath(new URL("..", import.meta.url));
const read = (name) => readFileSync(join(web, "page", name), "utf8");
const digest = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

async function bundled(entry, options) {
  const settings = { entryPoints: [join(web, entry)], bundle: true, minify: true, write: false };
  return (await build({ ...settings, charset: "utf8", ...options })).outputFiles[0].text;
}

const inWorkers = {
  name: "the engine in workers",
  setup: (build) =>
    build.onResolve({ filter: /\/transport\.js$/ }, () => ({
      path: join(web, "single/transport.js"),
    })),
};
const script = await bundled("page/main.js", {
  format: "esm",
  plugins: [inWorkers],
  define: { WORKER_SOURCE: JSON.stringify(await bundled("single/worker.js")) },
});

const page = read("index.html");
const sheets = [...page.matchAll(/ *<link rel="stylesheet" href="(.*?)" \/>\n/g)];
const style = sheets.map(([, name]) => read(name)).join("\n");
const policy =
  `default-src 'none'; script-src ${digest(script)} 'wasm-unsafe-eval'; worker-src blob:; ` +
  `style-src ${digest(style)}; img-src data:; base-uri 'none'; form-action 'none'`;
const packed = gzipSync(readFileSync(engine), { level: 9 }).toString("base64");

const head = `<meta http-equiv="Content-Security-Policy" content="${policy}" />
    <style>${style}</style>`;
const tail = `<script id="engine" type="text/plain">${packed}</script>
    <script type="module">${script}</script>
  </body>`;
const html = sheets
  .reduce((text, [link]) => text.replace(link, ""), page)
  .replaceAll("icon.svg", `data:image/svg+xml,${encodeURIComponent(read("icon.svg"))}`)
  .replace(/<script .*<\/script>/, () => head)
  .replace("</body>", () => tail);
writeFileSync(destination, html);
console.log(`${destination}: ${(Buffer.byteLength(html) / 1e6).toFixed(2)} MB`);
