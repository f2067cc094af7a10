import assert from "node:assert/strict";
import { test } from "node:test";
import {
  SLOW,
  address,
  answer,
  assertReadable,
  becomes,
  button,
  cairn,
  choice,
  control,
  editorText,
  gremlin,
  openNewSpace,
  page,
  rows,
  run,
  screenshot,
  sees,
  server,
  shown,
  visit,
} from "./browser.mjs";

const PEOPLE =
  "g.inject('a','b','c').as('n').addV('person').property('name',select('n')).property('town','Bath').property('age',1)";

test("a profile is a tree that marks the slowest, takes any ending, and keeps no write", async () => {
  await page.goto(address);
  await run(
    "g.V().has('airport','code','AUS').out('route').where(out('route').count().is(gt(100))).values('city').toList(); // done",
    "Profile",
  );
  await sees("airport(code)", page.locator(".profile"));
  await sees("Keys read");
  assert.equal(await shown("tr.slowest").count(), 1);
  assert.ok((await shown('.operator[data-depth="2"]').count()) > 0);
  await screenshot("profile");
  await run("g.addV('unwanted').next(); g.addV('unwanted').iterate(); g.tx().commit()", "Profile");
  await sees(/addV/i, page.locator(".profile"));
  for (const ending of ["next().id", "iterate(); g.tx().commit(); g.V().count()", "toList().size()"])
    await run(`g.addV('unwanted').${ending}`, "Profile");
  assert.deepEqual(await gremlin("g.V().hasLabel('unwanted').count()"), [0]);
});

test("a profile's full scan offers its index", async () => {
  await openNewSpace("scans", {
    query: `${PEOPLE}.constant(more).unfold().addV('person').count()`,
    bindings: { more: Array(400).fill(0) },
  });
  await run("g.V().has('person','name','b')", "Profile");
  await sees("full scan", page.locator(".profile"));
  await screenshot("full scan");
  await button("Create the index person(name)").click();
  await button("Profile again").click();
  await sees("index person(name)", page.locator(".profile .badges"));
});

test("the schema gives values, exact defaults and declared ends", async () => {
  await openNewSpace("declared", {
    query:
      "g.call('cairn.label.declare',[label:'cat',properties:[[key:'chip',type:'long',default:9007199254740993L],[key:'nick',cardinality:'list']]]).iterate();" +
      "g.call('cairn.label.declare',[on:'edge',label:'chases',ends:[[from:'cat',to:'cat']]]).iterate();" +
      "g.addV('cat').property('nick','a').property('nick','b').property('nick','c')",
    at: "schema",
  });
  await sees("default 9007199254740993");
  await becomes(async () => (await rows(shown(".inspector"))).map((row) => row.at(-1)), ["1", "3"]);
  await choice("Label").selectOption("chases (edge)");
  assert.deepEqual(await rows(shown(".inspector")), [["cat", "catdeclared", "0"]]);
});

test("the index form offers what fits, and asks about what does not exist", async () => {
  const inSpace = await openNewSpace("indexes", {
    query: `${PEOPLE}.addE('knows').to(identity()).property('since',1)`,
    at: "indexes",
  });
  const keys = page.getByRole("group", { name: "Keys" });
  const offered = () => keys.getByRole("button").allTextContents();
  await becomes(offered, ["age", "name", "town"]);
  assert.deepEqual(await choice("Label").getByRole("option").allTextContents(), ["person", "another label…"]);
  await inSpace("g.addV('place').property('name','Bath').property('at','POINT (-2.36 51.38)')");
  await page.reload();
  await becomes(offered, ["age", "name", "town"]);
  await choice("Type").selectOption("geo");
  await becomes(offered, ["at"]);
  await choice("Type").selectOption("text");
  await choice("Label").selectOption("person");
  assert.deepEqual(await offered(), ["name", "town"]);
  await button("town", keys).click();
  await control("Name").fill("towns");
  await button("Create index").click();
  await control("Another key").fill("twon");
  const row = page.getByRole("row", { name: "towns" });
  await sees("ready", row);
  await screenshot("indexes");

  await control("Name").fill("");
  await button("Create index").click();
  await sees("has the key “twon”");
  await answer("Cancel");
  await choice("Label").selectOption("another label…");
  await control("New label").fill("knows");
  await button("Create index").click();
  await sees("It is a label of edges.");
  await answer("Cancel");
  assert.equal((await inSpace("g.call('cairn.index.list')")).length, 1);
  assert.equal((await inSpace("g.call('cairn.schema')")).length, 3);

  await button("Search", row).click();
  await run((await editorText()).replace("words to find", "bath"));
  await sees("3 results");
  await visit("Indexes");
  await button("Drop", row).click();
  await answer("Drop");
  await sees("There are none yet.");
});

test("an index that cannot become unique names the duplicates and stays", async () => {
  const create = (key) => `g.call('cairn.index.create',[label:'person',keys:['${key}']]).iterate();`;
  const inSpace = await openNewSpace("uniqueness", { query: create("town") + create("name") + PEOPLE, at: "indexes" });
  await button("Make unique", page.getByRole("row", { name: "town" })).click();
  await answer("Make unique");
  await sees("Bath", page.getByRole("alert"));
  await button("Make unique", page.getByRole("row", { name: "person(name)" })).click();
  await answer("Make unique");
  await becomes(
    async () =>
      (await inSpace("g.call('cairn.index.list')")).map(({ name, unique, state }) => [name, unique, state]).sort(),
    [
      ["person(name)", true, "ready"],
      ["person(town)", false, "ready"],
    ],
  );
});

test("a running job, a running query and an open transaction can be cancelled", async () => {
  await page.goto(`${address}#jobs`);
  await gremlin("g.call('cairn.algo.pageRank',[iterations:10000000,tolerance:0.0d,write:'rank',detach:true])");
  const job = page.getByRole("row", { name: "pageRank" }).first();
  const query = assert.rejects(gremlin(SLOW), /cancel/i);
  await sees("running", job);
  await sees("endless");
  await screenshot("jobs");
  await button("Cancel", page.getByRole("row", { name: "endless" })).click();
  await query;
  await button("Cancel", job).click();
  await sees("cancelled", job);

  // The proxy passes no WebSocket.
  await page.goto(`${server}#jobs`);
  await page.evaluate(() => {
    const socket = new WebSocket(new URL("/gremlin", location));
    const args = { gremlin: "g.addV('unfinished')", session: "left open" };
    socket.onopen = () =>
      socket.send(JSON.stringify({ requestId: crypto.randomUUID(), op: "eval", processor: "session", args }));
    window.socket = socket;
  });
  await button("Cancel", page.locator("section", { hasText: "Idle for" })).click();
  await sees("None are open.");
  assert.deepEqual(await gremlin("g.call('cairn.transaction.list')"), []);
});

test("every page fits a phone", async () => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(address);
  const fits = async (name) => {
    await screenshot(`phone ${name}`);
    assert.equal(await shown(".pages").evaluate((pages) => pages.scrollWidth <= pages.clientWidth), true, name);
    const widths = await shown(".stacks td:first-child").evaluateAll((cells) => cells.map((cell) => cell.offsetWidth));
    assert.ok(
      widths.every((width) => width > 250),
      name,
    );
  };
  await run("g.V().has('code','WLG').outE('route')");
  await assertReadable();
  await fits("graph");
  await run("g.V().has('airport','icao','KAUS').where(out('route').has('code','LHR'))", "Profile");
  await fits("profile");
  for (const [name, sign] of [
    ["Explore", "Find"],
    ["Schema", "runways"],
    ["Indexes", "airport(code)"],
    ["Load", "Drop files"],
    ["Jobs", "done"],
  ]) {
    await visit(name);
    await sees(sign, shown(".page"));
    await fits(name);
  }
});
