// The tests share one server and run in order: those that log in come last, since the first user closes it to the others.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import {
  address,
  button,
  cairn,
  captions,
  clickShape,
  editorText,
  gremlin,
  page,
  rows,
  run,
  screenshot,
  sees,
  shapes,
  tab,
  type,
  visit,
} from "./browser.mjs";

const SLOW = "g.inject(0).repeat(constant('endless')).until(is(1))";

async function openNewSpace(name, query, bindings) {
  await gremlin("g.call('cairn.space.create',[name:name])", { name });
  if (query) await gremlin(query, bindings, name);
  await page.goto(`${address}?space=${name}`);
}

async function logIn(user, password) {
  await page.getByLabel("User").fill(user);
  await page.getByLabel("Password").fill(password);
  await page.keyboard.press("Enter");
}

test("results show as a table, as JSON and as a download", async () => {
  await page.goto(address);
  await sees("airport");
  await screenshot("welcome");
  await run(
    "g.V().has('code',within('AUS','LHR')).order().by('code').project('city','runways').by('city').by('runways')",
  );
  assert.deepEqual(await rows(), [
    ["1", "Austin", "2"],
    ["2", "London", "2"],
  ]);
  await tab("JSON");
  const expected = [
    { city: "Austin", runways: 2 },
    { city: "London", runways: 2 },
  ];
  assert.deepEqual(JSON.parse(await page.locator(".view pre").textContent()), expected);
  const [download] = await Promise.all([page.waitForEvent("download"), button("Download JSON").click()]);
  assert.deepEqual(JSON.parse(await readFile(await download.path(), "utf8")), expected);
});

test("a long table has pages, and a picture says what it left out", async () => {
  await page.goto(address);
  await run("g.V().hasLabel('airport').limit(250)");
  await sees("at most 200 vertices");
  await sees("too many edges");
  assert.equal((await captions()).length, 200);
  await screenshot("dense");
  await tab("Table");
  await screenshot("table");
  await button("Next").click();
  await button("Next").click();
  await sees("Rows 201 to 250 of 250");
  await page.locator(".view tbody button").last().click();
  await sees("icao", page.locator(".properties"));
  assert.equal((await captions()).length, 201);
});

test("every kind of result is shown, and numbers keep their digits", async () => {
  await page.goto(address);
  await tabless(
    "g.inject(9007199254740993L, 1.0d, NaN, null, 0.10000000000000000001m, datetime('2020-01-02T03:04:05Z'))",
    ["9007199254740993", "1.0", "NaN", "null", "0.10000000000000000001", "2020-01-02T03:04:05Z"],
  );
  await tab("JSON");
  await sees("9007199254740993");
  await tabless("g.inject(1,'1',1).groupCount().unfold()", ["2", "1"]);
  await tabless("g.V().has('code','AUS').properties('city')", ["Austin"]);
  await tabless("g.V().has('code','AUS').tree().by('code')", ["{}"]);
  await tabless("g.inject('a','a').aggregate('x').cap('x')", ["2"]);
  for (const [ending, picture] of [
    ["elementMap()", "2 vertices, 1 edge"],
    ["subgraph('s').cap('s')", "2 vertices, 1 edge"],
    ["inV().tree()", "2 vertices, 1 edge"],
  ]) {
    await run(`g.V().has('code','AUS').outE('route').where(inV().has('code','LHR')).${ending}`);
    await tab("Graph");
    await sees(picture);
    assert.deepEqual(await captions(), ["AUS", "LHR"]);
  }
  await run("g.V().has('code','nowhere')");
  await sees("No results.");

  async function tabless(query, expected, pick = (row) => row.at(-1)) {
    await run(query);
    await tab("Table");
    assert.deepEqual((await rows()).map(pick).sort(), expected.toSorted());
  }
});

test("a wrong query shows the server's reason, and a slow one can be cancelled", async () => {
  await page.goto(address);
  await run("g.V().nonsense()");
  assert.match(await page.getByRole("alert").textContent(), /nonsense/);
  await type(SLOW);
  await page.keyboard.press("Control+Enter");
  const isRunning = async () =>
    (await gremlin("g.call('cairn.query.list')")).some(({ query }) => query.includes("endless"));
  while (!(await isRunning()));
  await button("Cancel").click();
  await sees("The query was cancelled.");
  for (let tries = 0; await isRunning(); tries++) {
    assert.ok(tries < 1200, "The server still runs the query.");
    await page.waitForTimeout(100);
  }
});

test("the editor completes, and its history outlives a reload but keeps no password", async () => {
  await page.goto(address);
  await sees("airport");
  await type("g.V().hasLa");
  await page.keyboard.press("Control+Space");
  await page.keyboard.press("Enter");
  await page.keyboard.type("('airp");
  await page.keyboard.press("Control+Space");
  await page.keyboard.press("Enter");
  assert.equal(await editorText(), "g.V().hasLabel('airport')");

  for (const query of ["g.inject(1)", "g.inject(2)", "g.inject([password:'secret'])"]) await run(query);
  await page.reload();
  await sees("g.inject(1)");
  assert.deepEqual(await page.locator(".history code").allTextContents(), ["g.inject(2)", "g.inject(1)"]);
  await type("g.draft");
  for (const [key, query] of [
    ["Up", "g.inject(2)"],
    ["Up", "g.inject(1)"],
    ["Down", "g.inject(2)"],
    ["Down", "g.draft"],
  ]) {
    await page.keyboard.press(`Alt+Arrow${key}`);
    assert.equal(await editorText(), query);
  }
  await button("g.inject(1)").click();
  assert.equal(await editorText(), "g.inject(1)");
  await button("Clear").click();
  assert.equal(await page.locator(".history code").count(), 0);
});

test("a click on a vertex or an edge shows its properties", async () => {
  await page.goto(address);
  await run("g.V().has('code','AUS').outE('route').inV().has('code','LHR').path()");
  await sees("2 vertices, 1 edge");
  await page.getByLabel("airport", { exact: false }).and(page.locator("select")).selectOption("city");
  await clickShape("Austin");
  await sees("Austin Bergstrom International Airport");
  await clickShape("route");
  const [distance] = await gremlin(
    "g.V().has('code','AUS').outE('route').where(inV().has('code','LHR')).values('dist')",
  );
  await sees(String(distance), page.locator(".properties"));
  await button("Hide").click();
  await sees("2 vertices, 0 edges");
});

test("the demo's routes make a picture", async () => {
  await page.goto(address);
  await run("g.V().hasLabel('airport').order().by('longest',desc).limit(5).valueMap('city','longest')");
  await run("g.V().has('airport','code','AUS').out('route').out('route').dedup().count()");
  await run("g.V().hasLabel('airport').groupCount().by('country')");
  await run(
    "g.V().has('airport','country',within('NZ','FJ','WS','TO','CK')).\n  union(identity(), in('contains').hasLabel('country')).dedup()",
  );
  await sees(/\d+ vertices, \d+ edges/);
  await clickShape("WLG");
  await sees("Wellington International Airport");
  await sees("contains", page.locator(".neighbours"));
  await screenshot("web-page");
  await page.emulateMedia({ colorScheme: "dark" });
  await button("Run").click();
  await sees(/\d+ vertices, \d+ edges/);
  await clickShape("WLG", 2);
  await sees("All shown");
  await screenshot("dark");
  await page.setViewportSize({ width: 420, height: 850 });
  await button("Fit").click();
  await screenshot("narrow");
  assert.equal(await page.locator("main").evaluate((main) => main.scrollWidth), 420);
});

test("a supernode's neighbours come a page at a time, each once", async () => {
  await openNewSpace(
    "fans",
    "g.addV('star').property(id,9007199254740993L).property('name','star').as('s')" +
      ".constant(names).unfold().as('n').addV('fan').property('name',select('n')).addE('follows').to('s').count()",
    { names: Array.from({ length: 5000 }, (_, number) => `fan ${number}`) },
  );
  await run("g.V().hasLabel('star')");
  await sees("1 vertex, 0 edges");
  await clickShape("star", 2);
  const group = page.getByRole("group", { name: "in follows" });
  await sees("25 of 5,000", group);
  assert.equal((await captions()).length, 26);
  await button("Next 25", group).click();
  await sees("50 of 5,000", group);
  assert.equal(new Set(await captions()).size, 51);
  assert.equal((await shapes()).length, 101);
  await screenshot("supernode");
});

test("a profile names the steps and the index, and keeps no write", async () => {
  await page.goto(address);
  await run(
    "g.V().has('airport','code','AUS').out('route').where(out('route').count().is(gt(100))).math('_').by('elev').toList();",
    "Profile",
  );
  await sees("airport(code)", page.locator(".profile"));
  await sees("Keys read");
  await screenshot("profile");
  await run("g.addV('unwanted').next(); g.addV('unwanted').iterate(); g.tx().commit()", "Profile");
  await sees("AddVertex", page.locator(".profile"));
  assert.deepEqual(await gremlin("g.V().hasLabel('unwanted').count()"), [0]);
});

test("the schema is a picture of labels and what joins them", async () => {
  await page.goto(`${address}#schema`);
  await sees("runways");
  const [airports] = await gremlin("g.V().hasLabel('airport').count()");
  const drawn = (await shapes()).map(({ caption }) => caption);
  assert.ok(drawn.includes(`airport\n${airports.toLocaleString("en")}`), drawn.join());
  assert.equal(drawn.filter((caption) => caption.startsWith("contains")).length, 2);
  await screenshot("schema");
  await clickShape(drawn.find((caption) => caption.startsWith("route")));
  await sees("route(dist)");
});

test("indexes are made and dropped, and their jobs listed", async () => {
  await page.goto(`${address}#indexes`);
  await page.getByLabel("Label").fill("airport");
  await page.getByLabel("Keys").fill("region");
  await page.getByLabel("Unique").check();
  await button("Create index").click();
  await page.getByRole("alert").waitFor();
  await page.getByLabel("Keys").fill("region, icao");
  await page.getByLabel("Unique").uncheck();
  await button("Create index").click();
  const row = page.getByRole("row", { name: "region, icao" });
  await sees("ready", row);
  await screenshot("indexes");
  page.once("dialog", (dialog) => dialog.accept());
  await button("Drop", row).click();
  await row.waitFor({ state: "detached" });
  assert.ok((await gremlin("g.call('cairn.index.list')")).every(({ keys }) => !keys.includes("region")));
  await page.getByLabel("Keys").fill("embedding");
  await page.getByLabel("Type").selectOption("vector");
  await page.getByLabel("Dimensions").fill("3");
  await button("Create index").click();
  await sees("ready", page.getByRole("row", { name: "vector" }));
  await visit("Jobs");
  await sees("done", page.getByRole("row", { name: "icao" }));
});

test("a running job and a running query can be cancelled", async () => {
  await page.goto(`${address}#jobs`);
  await gremlin("g.call('cairn.algo.pageRank',[iterations:10000000,tolerance:0.0d,write:'rank',detach:true])");
  const job = page.getByRole("row", { name: "pageRank" });
  const query = assert.rejects(gremlin(SLOW), /cancel/i);
  await sees("running", job);
  await sees("endless");
  await screenshot("jobs");
  await button("Cancel", page.getByRole("row", { name: "endless" })).click();
  await query;
  await button("Cancel", job).click();
  await sees("cancelled", job);
});

test("an open transaction can be cancelled", async () => {
  await page.goto(`${address}#jobs`);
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

test("markup and quotes in the graph stay text everywhere", async () => {
  const text = `<b id="bold">it's</b> \\ "$x" &amp;`;
  await openNewSpace(
    "markup",
    "g.addV(text).property(id,text).property(text,text).property('__proto__',text).as('a').addV(text).property(id,'other').addE(text).from('a').property(text,text)",
    { text },
  );
  await gremlin("g.call('cairn.index.create',[label:text,keys:[text],name:text])", { text }, "markup");
  const isText = async (within = page.locator("main")) => {
    await sees(text, within);
    assert.equal(await page.locator("#bold").count(), 0);
  };
  await page.locator(".labels button").first().click();
  await sees("2 vertices, 1 edge");
  await isText(page.locator(".legend"));
  await clickShape((await captions())[0]);
  await isText(page.locator(".properties"));
  await button("Show 1").click();
  await sees("All shown");
  await tab("Table");
  await isText(page.locator(".view thead"));
  await isText(page.locator(".view tbody"));
  await tab("JSON");
  const vertices = JSON.parse(await page.locator(".view pre").textContent());
  assert.deepEqual(Object.entries(vertices.find(({ id }) => id === text).properties).sort(), [
    [text, text],
    ["__proto__", text],
  ]);
  await run(`g.V().has(${JSON.stringify(text)})`, "Profile");
  await isText(page.locator(".profile"));
  await run(`g.inject(1).fail(${JSON.stringify(text)})`);
  await isText(page.getByRole("alert"));
  for (const name of ["Schema", "Indexes", "Jobs"]) {
    await visit(name);
    await isText();
  }
});

test("each space has its own data, and an empty or unknown one says so", async () => {
  await openNewSpace("empty");
  await run("g.V().count()");
  assert.deepEqual(await rows(), [["1", "0"]]);
  await visit("Schema");
  await sees("This space is empty.");
  await page.goto(`${address}?space=empty`);
  await page.getByRole("button", { name: "Add two people" }).click();
  await sees("2 vertices, 1 edge");
  await sees("knows", page.locator(".labels"));
  await visit("Schema");
  await page.getByLabel("Space").selectOption("fans");
  await sees("5,000 vertices");
  await page.goto(`${address}?space=absent`);
  await sees("no space named absent");
});

test("the first user brings the login, and a narrowed reader sees only their part", async () => {
  await page.goto(address);
  await run("g.inject('before')");
  cairn("correct horse\n", "user", "add", "--role", "admin", "ada");
  cairn(
    "battery staple\n",
    "user",
    "add",
    "--role",
    "reader",
    "--vertex-labels",
    "airport",
    "--properties",
    "code",
    "ben",
  );
  while (!(await (await fetch(new URL("/session", address))).json()).loginRequired);
  await button("Run").click();
  await sees("Log in to go on.");
  await logIn("ada", "wrong password");
  await page.getByRole("alert").waitFor();
  await screenshot("login");
  await logIn("ada", "correct horse");
  await run("g.inject('of ada')");
  assert.deepEqual(await rows(), [["1", "of ada"]]);
  await button("Log out").click();

  await logIn("ben", "battery staple");
  await sees("airport");
  assert.doesNotMatch(await page.locator("body").textContent(), /of ada|continent/);
  await run("g.V().has('code','AUS')");
  await sees("1 vertex");
  await clickShape("AUS");
  await sees("AUS", page.locator(".properties"));
  assert.deepEqual(
    (await rows(page.locator(".properties"))).map(([key]) => key),
    ["~id", "code"],
  );
  await run("g.addV('airport')");
  await page.getByRole("alert").waitFor();
  await visit("Indexes");
  await sees("airport(code)");
  assert.equal(await page.locator("main button").count(), 0);
  await visit("Schema");
  await sees("airport(code)");
  await visit("Jobs");
  await sees("done");
});
