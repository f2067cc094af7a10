// A browser on the page of a running server, and the things that a user does there.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, afterEach, beforeEach } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { chromium, firefox } from "playwright-core";
import { Proxy } from "./proxy.mjs";

const PATIENCE = Number(process.env.PATIENCE ?? 120_000);
const CHROMIUM_OPTIONS = ["gpu", "quic", "background-networking", "component-update", "sync"].map(
  (name) => `--disable-${name}`,
);

export const SLOW = "g.inject(0).repeat(constant('endless')).until(is(1))";
export const isFirefox = process.env.BROWSER.includes("firefox");
export const server = process.env.CAIRN_PAGE;
export const proxy = await Proxy.start(server);
export const address = `${proxy.origin}/ui/`;
export let context;
export let page;

const executablePath = process.env.BROWSER;
// This channel drives an unchanged Firefox, over WebDriver BiDi.
const browser = await (isFirefox
  ? firefox.launch({ executablePath, channel: "moz-firefox" })
  : chromium.launch({ executablePath, args: CHROMIUM_OPTIONS, ignoreDefaultArgs: ["--disable-back-forward-cache"] }));
let faults;

/** Keeps each download where a test can read it in any browser, and the page from taking a slow server for a silent one. */
function prepare() {
  AbortSignal.timeout = (milliseconds) => {
    const request = new AbortController();
    setTimeout(() => window.hasTimeouts && request.abort(), milliseconds);
    return request.signal;
  };
  const blobs = new Map();
  const createUrl = URL.createObjectURL;
  URL.createObjectURL = (blob) => {
    const url = createUrl(blob);
    blobs.set(url, blob);
    return url;
  };
  HTMLAnchorElement.prototype.click = function () {
    window.downloaded = blobs.get(this.href);
  };
}

export async function newTab() {
  const tab = await context.newPage();
  tab.on("pageerror", (error) => faults.push(error.stack || error.message));
  tab.on("console", (message) => {
    // The browser logs every refused or broken request too, and those the tests look at in the page.
    const isRequest = /\/(gremlin|login|session|logo\.svg|favicon\.ico)$/.test(message.location().url);
    if (["error", "warning"].includes(message.type()) && !isRequest) faults.push(message.text());
  });
  tab.on("request", (request) => {
    if (/^http/.test(request.url()) && ![proxy.origin, new URL(server).origin].includes(new URL(request.url()).origin))
      faults.push(`Fetched ${request.url()}`);
  });
  return tab;
}

beforeEach(async () => {
  faults = [];
  proxy.reset();
  const deviceScaleFactor = process.env.SCREENSHOTS && !isFirefox ? 1.5 : 1;
  context = await browser.newContext({ viewport: { width: 1360, height: 850 }, deviceScaleFactor });
  context.setDefaultTimeout(PATIENCE);
  await context.addInitScript(prepare);
  page = await newTab();
});

afterEach(async (test) => {
  if (!test.passed) await screenshot(`failed ${test.name.slice(0, 30)}`).catch(() => {});
  await context.close();
  assert.deepEqual(faults, []);
});

after(async () => {
  await browser.close();
  proxy.close();
});

/** Runs a query beside the page, before there are users. */
export async function gremlin(query, bindings = {}, space = "g") {
  const response = await fetch(new URL("/gremlin", server), {
    method: "POST",
    headers: { Accept: "application/vnd.gremlin-v3.0+json;types=false" },
    body: JSON.stringify({ gremlin: query, bindings, aliases: { g: space } }),
  });
  const body = await response.json();
  assert.ok(response.ok, body.message);
  return body.result.data;
}

/** Opens a page of a new space, and gives what runs a query there. */
export async function openNewSpace(name, { query, bindings, at = "query" } = {}) {
  await gremlin("g.call('cairn.space.drop',[name:name]).iterate(); g.call('cairn.space.create',[name:name])", { name });
  if (query) await gremlin(query, bindings, name);
  await page.goto(`${address}?space=${name}#${at}`);
  return (script, values) => gremlin(script, values, name);
}

export const cairn = (input, ...words) =>
  execFileSync(process.env.CAIRN, [...words, "--data", process.env.CAIRN_DATA], { input });

/** Waits until something read equals what is expected. */
export async function becomes(read, expected) {
  for (const deadline = Date.now() + PATIENCE; ; await pause(50)) {
    try {
      return assert.deepEqual(await read(), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export const shown = (selector, within = page) => within.locator(selector).filter({ visible: true });
export const button = (name, within = page) => within.getByRole("button", { name, exact: true });
export const control = (name, within = page) => within.getByLabel(name, { exact: true }).filter({ visible: true });
export const choice = (name) => page.getByRole("combobox", { name, exact: true });
export const visit = (name) => page.getByRole("link", { name, exact: true }).first().click();
export const sees = (text, within = page) => within.getByText(text).filter({ visible: true }).first().waitFor();
export const answer = (name) => button(name, page.getByRole("dialog")).click();
export const editorText = (tab = page) => shown(".CodeMirror", tab).evaluate((editor) => editor.CodeMirror.getValue());
export const idle = () => becomes(() => shown("[aria-busy=true]").count(), 0);

export async function tab(name) {
  await page.getByRole("tab", { name }).click();
  await idle();
}

export const rows = (within) =>
  within.locator("tbody tr").evaluateAll((all) => all.map((row) => [...row.cells].map((cell) => cell.textContent)));

/** The grid's rows that are near enough to be in the document. */
export const gridRows = () =>
  shown(".tabulator-row").evaluateAll((all) =>
    all.map((row) => [...row.querySelectorAll(".tabulator-cell")].map((cell) => cell.textContent)),
  );

export async function type(query) {
  await shown(".CodeMirror").evaluate(({ CodeMirror: editor }, text) => {
    editor.focus();
    editor.execCommand("selectAll");
    editor.replaceSelection(text);
  }, query);
}

export async function run(query, how = "Run") {
  await type(query);
  await button(how).click();
  await idle();
}

export async function download(name) {
  await page.evaluate(() => (window.downloaded = null));
  await button(name).click();
  await page.waitForFunction(() => window.downloaded);
  return Buffer.from(await page.evaluate(async () => (await window.downloaded.bytes()).toBase64()), "base64");
}

/** What Cytoscape has drawn, with where on the page each shape and its caption are. */
export const shapes = () =>
  shown(".canvas").evaluate((canvas) => {
    const { left, top } = canvas.getBoundingClientRect();
    const { cy } = canvas._cyreg;
    const captionOnly = { includeNodes: false, includeEdges: false, includeOverlays: false, includeUnderlays: false };
    return cy.elements().map((shape) => {
      const { x, y } = shape.isNode() ? shape.renderedPosition() : shape.renderedMidpoint();
      const box = shape.style("label") ? shape.renderedBoundingBox(captionOnly) : null;
      return {
        caption: shape.data("caption"),
        isVertex: shape.isNode(),
        ends: shape.isEdge() && [shape.source(), shape.target()].map((end) => end.data("caption")).join(" "),
        isDashed: shape.isEdge() && shape.style("line-style") === "dashed",
        isFaded: shape.numericStyle("opacity") < 1,
        pixels: shape.numericStyle("font-size") * cy.zoom(),
        isInSight: !box || (box.x1 >= -3 && box.y1 >= -3 && box.x2 <= cy.width() + 3 && box.y2 <= cy.height() + 3),
        box,
        x: left + x,
        y: top + y,
      };
    });
  });

export const links = async () => (await shapes()).filter((shape) => !shape.isVertex);

export const captions = async () =>
  (await shapes())
    .filter((shape) => shape.isVertex)
    .map((shape) => shape.caption)
    .sort();

export async function assertReadable() {
  const captioned = (await shapes()).filter(({ box }) => box);
  // Cytoscape adds a margin of two pixels to each box.
  const overlap = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]) > 5;
  const overlapping = captioned.flatMap((one, place) =>
    captioned
      .slice(0, place)
      .filter(({ box }) => overlap(one.box, box, "x1", "x2") && overlap(one.box, box, "y1", "y2"))
      .map((other) => [one.caption, other.caption]),
  );
  assert.deepEqual(overlapping, []);
  assert.ok(captioned.length > 0 && captioned.every(({ pixels }) => pixels >= 11));
}

export async function clickShape(caption, clickCount = 1) {
  const { x, y } = (await shapes()).find((shape) => shape.caption === caption);
  // Two clicks are a double-click however long a busy machine takes between them.
  if (clickCount > 1)
    await shown(".canvas").evaluate(({ _cyreg }, wait) => void _cyreg.cy.multiClickDebounceTime(wait), PATIENCE);
  await page.mouse.click(x, y, { clickCount });
}

export async function screenshot(name) {
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: `${process.env.SCREENSHOTS}/${isFirefox ? "firefox " : ""}${name}.png` });
}
