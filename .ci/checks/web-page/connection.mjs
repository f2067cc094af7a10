import assert from "node:assert/strict";
import { test } from "node:test";
import {
  SLOW,
  address,
  answer,
  becomes,
  button,
  captions,
  choice,
  control,
  editorText,
  gremlin,
  openNewSpace,
  page,
  proxy,
  run,
  screenshot,
  sees,
  shown,
  type,
  visit,
} from "./browser.mjs";

const AWAY = "This page goes on by itself";
const WRITE = "g.addV('note').property('name','kept')";

async function start(query, at) {
  const held = proxy.hold(query, at);
  await type(query);
  await button("Run").click();
  return held;
}

test("a result waits for a user who looks at another page or space", async () => {
  await openNewSpace("away");
  const { release } = await start(WRITE, "answer");
  await visit("Jobs");
  await choice("Space").selectOption("default");
  release();
  await sees("Running queries");
  await choice("Space").selectOption("away");
  await visit("Query");
  await sees("1 vertex, 0 edges");
  assert.deepEqual(await captions(), ["kept"]);
});

test("a slow query can be cancelled, or give way to another", async () => {
  await page.goto(address);
  const isRunning = async () =>
    (await gremlin("g.call('cairn.query.list')")).some(({ query }) => query.includes("endless"));
  await type(SLOW);
  await page.keyboard.press("Control+Enter");
  await becomes(isRunning, true);
  await button("Cancel").click();
  await sees("The query was cancelled.");
  await becomes(isRunning, false);

  await button("Run").click();
  await page.getByRole("button", { name: "continent" }).click();
  await answer("Cancel");
  assert.equal(await editorText(), SLOW);
  await page.getByRole("button", { name: "continent" }).click();
  await answer("Run this one");
  await sees("7 vertices");
  assert.match(await editorText(), /continent/);
  await becomes(isRunning, false);
  await type("g.other()");
  await sees("hasLabel('continent')", shown(".source"));
});

test("after a cancelled or lost answer, the page finds out whether the write was committed", async () => {
  const inSpace = await openNewSpace("writes");
  const notes = () => inSpace("g.V().hasLabel('note').count()");
  await start(WRITE, "answer");
  await button("Cancel").click();
  await sees("The query was cancelled, but it had been committed.");
  await sees("1 vertex, 0 edges");
  assert.deepEqual(await notes(), [1]);

  await start(WRITE, "answer");
  proxy.cut();
  await sees("Finding out whether it was committed");
  await sees(AWAY);
  proxy.reset();
  await sees("The answer was lost, but it had been committed.");
  assert.deepEqual(await notes(), [2]);

  await start(WRITE, "answer");
  await page.reload();
  await sees("The answer to this write was lost, but it had been committed.");
  assert.deepEqual(await notes(), [3]);

  // This one reaches the server only after the page has said that nothing was written.
  const late = await start(WRITE, "request");
  await button("Cancel").click();
  await sees("The query was cancelled. Nothing was written.");
  assert.match((await late.release()).body, /different request/);
  assert.deepEqual(await notes(), [3]);
});

test("a write may return more than a receipt keeps", async () => {
  await openNewSpace("wide");
  await button("Parameters").click();
  await control("Parameters as JSON").fill(JSON.stringify({ text: "x".repeat(2000), many: Array(600).fill(0) }));
  await run("g.inject(many).unfold().addV('page').property('text',text).values('text')");
  await sees("600 results");
});

test("every page says that the server is away, and recovers by itself", async () => {
  const inSpace = await openNewSpace("outage", { at: "jobs" });
  await sees("None are running.");
  proxy.cut();
  await sees(AWAY);
  for (const name of ["Schema", "Indexes", "Query"]) await visit(name);
  await run("g.addV('unsent')");
  await sees("The query was not sent");
  await screenshot("away");
  await inSpace("g.addV('arrival').property('gate',1)");
  await gremlin(
    "g.call('cairn.space.drop',[name:'newcomer']).iterate(); g.call('cairn.space.create',[name:'newcomer'])",
  );
  proxy.reset();
  await sees("arrival", page.locator(".labels"));
  await becomes(() => page.getByText(AWAY).count(), 0);
  await choice("Space").getByRole("option", { name: "newcomer" }).waitFor({ state: "attached" });
  await visit("Indexes");
  await button("gate").waitFor();
  await visit("Schema");
  await sees("gate");
  await page.evaluate(() => (window.hasTimeouts = true));
  proxy.state = "hung";
  await sees(AWAY);
  proxy.reset();
  await becomes(() => page.getByText(AWAY).count(), 0);
});
