import assert from "node:assert/strict";
import { test } from "node:test";
import {
  address,
  answer,
  becomes,
  button,
  captions,
  clickShape,
  control,
  download,
  gremlin,
  gridRows,
  openNewSpace,
  page,
  rows,
  run,
  screenshot,
  sees,
  shown,
  tab,
  visit,
} from "./browser.mjs";

const json = () => shown(".view pre").textContent();

test("results show as a table, as JSON and as a download", async () => {
  await page.goto(address);
  await sees("Explore the graph");
  await screenshot("welcome");
  await run(
    "g.V().has('code',within('AUS','LHR')).order().by('code').project('city','runways').by('city').by('runways')",
  );
  assert.deepEqual(await gridRows(), [
    ["1", "Austin", "2"],
    ["2", "London", "2"],
  ]);
  await page.getByRole("tab", { name: "Table" }).press("ArrowRight");
  const expected = [
    { city: "Austin", runways: 2 },
    { city: "London", runways: 2 },
  ];
  assert.deepEqual(JSON.parse(await json()), expected);
  assert.deepEqual(JSON.parse(await download("Download JSON")), expected);
});

test("values keep their digits, order and kind", async () => {
  await page.goto(address);
  const lastCells = async (query) => {
    await run(query);
    await tab("Table");
    return (await gridRows()).map((row) => row.at(-1));
  };
  assert.deepEqual(
    await lastCells(
      `g.inject(9007199254740993L, 1.0d, NaN, null, 0.10000000000000000001m, datetime('2020-01-02T03:04:05Z'), '"@value":1')`,
    ),
    ["9007199254740993", "1.0", "NaN", "null", "0.10000000000000000001", "2020-01-02T03:04:05Z", '"@value":1'],
  );
  await tab("JSON");
  await sees("9007199254740993");
  assert.deepEqual((await lastCells("g.inject(1,'1',1).groupCount().unfold()")).sort(), ["1", "2"]);
  assert.deepEqual(await lastCells("g.V().has('code','AUS').properties('city')"), ["Austin"]);
  assert.deepEqual(await lastCells("g.V().has('code','AUS').tree().by('code')"), ["{}"]);
  assert.deepEqual(await lastCells("g.inject('a','a','b').aggregate('x').cap('x')"), ["[a, a, b]"]);
  await run("g.inject(1,2,10).groupCount().order(local).by(keys,desc)");
  await tab("JSON");
  assert.equal((await json()).replace(/\s/g, ""), '[{"10":1,"2":1,"1":1}]');
  await run("g.V().has('code','nowhere')");
  await sees("No results.");
});

test("100,000 rows can be searched, sorted and gone through by key", async () => {
  await page.goto(address);
  await run(
    "g.E().hasLabel('route').union(identity(), identity()).limit(100000).project('from','miles').by(outV().values('code')).by('dist')",
  );
  await sees("100,000 rows");
  const [longest] = await gremlin("g.E().hasLabel('route').limit(50000).values('dist').max()");
  await button("miles").press("Enter");
  await button("miles").press("Enter");
  await becomes(async () => Number((await gridRows())[0][2]) >= longest, true);
  await control("Search the rows").fill("wlg");
  await sees(/^\d\d of 100,000 rows/);
  assert.ok((await gridRows()).every(([, code]) => code === "WLG"));
  await shown(".tabulator-col").first().click();

  await control("Go to row").fill("76543");
  await page.keyboard.press("Enter");
  const rowOfCursor = () => shown(".tabulator-row:has(.cursor) .tabulator-cell").first().textContent();
  await becomes(rowOfCursor, "76,543");
  await page.keyboard.press("ArrowDown");
  await becomes(rowOfCursor, "76,544");
  await page.keyboard.press("End");
  await becomes(rowOfCursor, "100,000");
  assert.ok(await shown(".cursor").evaluate((cell) => cell.getBoundingClientRect().bottom <= innerHeight));
  assert.equal(String(await download("Download CSV")).split("\n").length, 100_001);
});

test("cells name their elements, and long ones open", async () => {
  await page.goto(address);
  await run("g.V().has('code','AUS').outE('route').order().by('dist',desc)");
  await tab("Table");
  assert.deepEqual((await gridRows())[0].slice(1, 4), ["AUS", "FRA", "route"]);
  await run("g.V().hasLabel('airport').limit(300)");
  await screenshot("table");
  await run("g.V().has('code','AUS').project('code','to').by('code').by(out('route').order().by('code').fold())");
  await shown(".tabulator-tableholder").focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await becomes(() => page.getByRole("dialog").locator(".chip").count(), 98);
  await screenshot("cell");
  await answer("YYZ");
  await sees("Toronto", page.locator(".properties"));
});

test("formulas stay text in a CSV file, and numbers stay numbers", async () => {
  await page.goto(address);
  await run(`g.inject('=1+1', '+x', '-x', '@x', ' =x', -5, 'a,"b"\\nc').project('=name').by()`);
  const lines = [`'=name`, `'=1+1`, `'+x`, `'-x`, `'@x`, `' =x`, `-5`, `a,""b""\nc`];
  assert.equal(String(await download("Download CSV")), `\ufeff${lines.map((line) => `"${line}"`).join("\n")}`);
});

test("markup and quotes in the graph stay text everywhere", async () => {
  const text = `<b id="bold">it's</b> \\ "$x" &amp;`;
  await openNewSpace("markup", {
    query:
      "g.call('cairn.index.create',[label:text,keys:[text],name:text]).iterate();" +
      "g.addV(text).property(id,text).property(text,text).property('__proto__',text).as('a').addV(text).property(id,'other').addE(text).from('a').property(text,text)",
    bindings: { text },
  });
  const isText = async (within = page.locator("main")) => {
    await sees(text, within);
    assert.equal(await page.locator("#bold").count(), 0);
  };
  await page.locator(".labels button").first().click();
  await sees("2 vertices, 0 edges");
  await isText(page.locator(".legend"));
  await clickShape((await captions())[0]);
  await isText(page.locator(".properties"));
  await button("Show 1").click();
  await sees("All shown");
  await tab("Table");
  await isText(page.locator(".tabulator-header"));
  await isText(page.locator(".tabulator-table"));
  await tab("JSON");
  const { properties } = JSON.parse(await json()).find(({ id }) => id === text);
  assert.deepEqual(Object.entries(properties).sort(), [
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
