// Chromium on the page of a running server, and the things that a user does there.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, afterEach, beforeEach } from "node:test";
import { chromium } from "playwright-core";

export const address = process.env.CAIRN_PAGE;
export let page;

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
});
let faults;

/** The page then draws the same pictures each time, however slow the machine is. */
function makeRepeatable() {
  let seed = 1;
  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const fetchInTime = window.fetch;
  window.fetch = (url, options) =>
    fetchInTime(url, { ...options, body: options?.body?.replace("g.with('evaluationTimeout', 3000)", "g") });
}

beforeEach(async () => {
  faults = [];
  page = await browser.newPage({
    viewport: { width: 1360, height: 850 },
    deviceScaleFactor: process.env.SCREENSHOTS ? 1.5 : 1,
  });
  page.setDefaultTimeout(120_000);
  await page.addInitScript(makeRepeatable);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => {
    // The browser logs every refused query too, and those the tests look at in the page.
    const refusal = /\/(gremlin|login)$/.test(message.location().url);
    if (["error", "warning"].includes(message.type()) && !refusal) faults.push(message.text());
  });
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(address).origin) faults.push(`Fetched ${request.url()}`);
  });
});

afterEach(async () => {
  await page.close();
  assert.deepEqual(faults, []);
});

after(() => browser.close());

/** Runs a query beside the page, before there are users. */
export async function gremlin(query, bindings = {}, space = "g") {
  const response = await fetch(new URL("/gremlin", address), {
    method: "POST",
    headers: { Accept: "application/vnd.gremlin-v3.0+json;types=false" },
    body: JSON.stringify({ gremlin: query, bindings, aliases: { g: space } }),
  });
  const body = await response.json();
  assert.ok(response.ok, body.message);
  return body.result.data;
}

export const cairn = (input, ...words) =>
  execFileSync(process.env.CAIRN, [...words, "--data", process.env.CAIRN_DATA], { input });

export const button = (name, within = page) => within.getByRole("button", { name, exact: true });
export const tab = (name) => page.getByRole("tab", { name }).click();
export const visit = (name) => page.getByRole("link", { name, exact: true }).first().click();
export const sees = (text, within = page) => within.getByText(text).filter({ visible: true }).first().waitFor();
export const editorText = () => page.locator(".CodeMirror").evaluate((editor) => editor.CodeMirror.getValue());

export const rows = (within = page.locator(".view")) =>
  within.locator("tbody tr").evaluateAll((all) => all.map((row) => [...row.cells].map((cell) => cell.textContent)));

export async function type(query) {
  await page.locator(".CodeMirror").click();
  await page.keyboard.press("Control+A");
  await page.keyboard.insertText(query);
}

export async function run(query, how = "Run") {
  await type(query);
  await button(how).click();
  await page.locator(".output[aria-busy=false]").waitFor();
}

/** What Cytoscape has drawn, with where on the page each shape is. */
export const shapes = () =>
  page.locator(".canvas").evaluate((canvas) => {
    const { left, top } = canvas.getBoundingClientRect();
    return canvas._cyreg.cy.elements().map((shape) => {
      const { x, y } = shape.isNode() ? shape.renderedPosition() : shape.renderedMidpoint();
      return { caption: shape.data("caption"), isVertex: shape.isNode(), x: left + x, y: top + y };
    });
  });

export const captions = async () =>
  (await shapes())
    .filter((shape) => shape.isVertex)
    .map((shape) => shape.caption)
    .sort();

export async function clickShape(caption, clickCount = 1) {
  const { x, y } = (await shapes()).find((shape) => shape.caption === caption);
  await page.mouse.click(x, y, { clickCount });
}

export async function screenshot(name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
}
