// Usage: node in_chromium.js web|physx FOLDER
// Prints what a page of this folder measures. It also plays the web's demo with the keyboard.
import { execSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const [engine, folder] = process.argv.slice(2);
const here = fileURLToPath(new URL(".", import.meta.url));
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm" };

// The libraries and the measuring scripts come from here.
const server = createServer(async (request, response) => {
  const path = normalize(decodeURIComponent(request.url));
  const bytes = await readFile(join(folder, path)).catch(() => readFile(join(here, path))).catch(() => null);
  response.writeHead(bytes ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(bytes);
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
const site = `http://127.0.0.1:${server.address().port}`;
const browser = await chromium.launch({
  executablePath: execSync("command -v chromium", { encoding: "utf8" }).trim(),
  args: ["--enable-unsafe-swiftshader", "--disable-quic"],
});

async function play() {
  const page = await browser.newPage({ viewport: { width: 320, height: 240 } });
  page.on("pageerror", (error) => {
    console.error(error);
    process.exitCode = 1;
  });
  const shows = (selector, pattern) => page.locator(selector).first().filter({ hasText: pattern }).waitFor({ timeout: 120_000 });
  await page.goto(`${site}/index.html#waist_drum`);
  await shows("h1", /waist drum/);
  await page.keyboard.press("KeyE");
  await page.keyboard.down("KeyW");
  await shows("#gauges", /[1-9]\.\d m\/s · \d{4,} rpm/);
  await page.close();
}

try {
  const page = await browser.newPage();
  await page.route("**/demo/main.js", (route) => route.fulfill({ contentType: "text/javascript" }));
  await page.goto(`${site}/${engine === "web" ? "index.html" : "bots.json"}`);
  console.log(JSON.stringify(await page.evaluate(async (script) => (await import(script)).measure(), `/measure_${engine}.js`)));
  if (engine === "web") await play();
} finally {
  await browser.close();
  server.close();
}
