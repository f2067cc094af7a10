import assert from "node:assert/strict";
import { test } from "node:test";
import {
  address,
  assertReadable,
  becomes,
  button,
  captions,
  choice,
  clickShape,
  control,
  download,
  gremlin,
  isFirefox,
  links,
  openNewSpace,
  page,
  run,
  screenshot,
  sees,
  shapes,
  shown,
} from "./browser.mjs";

test("paths show their own hops in order, and other edges only on request", async () => {
  await page.goto(address);
  const query = "g.V().has('code','AUS').out('route').out('route').has('code','AKL').path()";
  const paths = (await gremlin(`${query}.by('code')`)).map(({ objects }) => objects);
  const expected = paths.flatMap(([first, second, third]) => [`1 ${first} ${second}`, `2 ${second} ${third}`]).sort();
  const hops = async () =>
    (await links())
      .filter(({ isDashed }) => !isDashed)
      .map(({ caption, ends }) => `${caption} ${ends}`)
      .sort();
  await run(query);
  assert.deepEqual(await hops(), expected);
  assert.equal((await links()).length, expected.length);
  await assertReadable();
  await screenshot("paths");
  await choice("Path").selectOption({ index: 2 });
  assert.deepEqual(
    (await shapes())
      .filter((shape) => shape.isVertex && !shape.isFaded)
      .map(({ caption }) => caption)
      .sort(),
    paths[1].toSorted(),
  );

  await control("Other edges").check();
  await sees("dashed, not in the result");
  assert.deepEqual(await hops(), expected);
  await control("Other edges").uncheck();
  await becomes(async () => (await links()).length, expected.length);

  await run("g.V().has('code','AUS').out('route').path()");
  await sees("99 vertices, 98 hops");
  await assertReadable();
});

test("a star of 100 and 200 vertices can be read, and saved as an image", async () => {
  await page.goto(address);
  const isWhollyReadable = async () => {
    await assertReadable();
    assert.ok((await shapes()).every(({ isInSight }) => isInSight));
  };
  await run("g.V().has('code','AUS').out('route')");
  await sees("99 vertices, 98 edges");
  assert.ok((await links()).every(({ ends, isDashed }) => ends.startsWith("AUS ") && isDashed));
  await isWhollyReadable();
  await screenshot("star");
  await control("Start").uncheck();
  await sees("98 vertices, 0 edges");

  await run("g.V().has('code','AUS').outE('route')");
  await isWhollyReadable();
  await shown(".legend select").selectOption("desc");
  await assertReadable();
  await shown(".legend select").selectOption("code");
  assert.equal(String((await download("Save image")).subarray(1, 4)), "PNG");

  await run("g.V().hasLabel('airport').limit(250)");
  await sees("The first 200 vertices");
  await isWhollyReadable();
  await control("Other edges").check();
  await sees("too many edges");
  await run("g.V().has('airport','country',within('CA','AU')).outE('route').limit(700)");
  assert.equal((await captions()).length, 200);
  await isWhollyReadable();
  await screenshot("dense");
});

test("the start is drawn with the ways from it, for several hops and for many starts", async () => {
  await page.goto(address);
  const ends = async () => (await links()).map((link) => link.ends).sort();
  for (const query of [
    "g.V().has('code','AUS').out('route').has('country','US').out('route').has('code','AKL')",
    "g.V().has('code','AUS').repeat(out('route')).times(2).has('code','AKL')",
    "g.V().has('code','AUS').outE('route').has('dist',gt(1400)).inV().out('route').has('code','AKL')",
  ]) {
    const stops = await gremlin(`${query}.count()`);
    await run(query);
    const drawn = await ends();
    const between = drawn.filter((each) => each.startsWith("AUS ")).map((each) => each.slice(4));
    assert.deepEqual([between.length], stops);
    assert.deepEqual(drawn, between.flatMap((code) => [`AUS ${code}`, `${code} AKL`]).sort());
    assert.ok((await links()).every(({ isDashed }) => isDashed));
  }

  // So many starts would drown one result, so they wait to be asked for.
  const query = "g.V().has('airport','country','US').out('route').has('code','AUS')";
  const [starts] = await gremlin(`${query}.count()`);
  await run(`${query}.dedup()`);
  await sees("1 vertex, 0 edges");
  await control("Start").check();
  await sees(`${starts + 1} vertices, ${starts} edges`);
  await assertReadable();
});

test("maps, subgraphs and trees are drawn as the elements they hold", async () => {
  await page.goto(address);
  for (const ending of ["elementMap()", "valueMap(true)", "subgraph('s').cap('s')", "inV().tree()"]) {
    await run(`g.V().has('code','AUS').outE('route').where(inV().has('code','LHR')).${ending}`);
    await sees("2 vertices, 1 edge");
    assert.deepEqual(
      (await links()).map(({ ends }) => ends),
      ["AUS LHR"],
    );
  }
});

test("the inspector opens by mouse or by key, and closes", async () => {
  await page.goto(address);
  await run("g.V().has('code','AUS').outE('route').inV().has('code','LHR').path()");
  await shown(".legend select").selectOption("city");
  await clickShape("Austin");
  await sees("Austin Bergstrom International Airport");
  await button("Close").click();
  await becomes(() => shown(".inspector").count(), 0);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await sees("London Heathrow");
  await page.keyboard.press("Escape");
  await becomes(() => shown(".inspector").count(), 0);
  await button("Fit").click();
  await clickShape("1 · route");
  await sees("dist", page.locator(".properties"));
  await button("Hide").click();
  await sees("2 vertices, 0 edges");
});

test("a supernode's neighbours come a page at a time, each once", async () => {
  const family = "👨‍👩‍👧";
  await openNewSpace("fans", {
    query:
      "g.addV('star').property(id,9007199254740993L).property('name',title).as('s')" +
      ".constant(names).unfold().as('n').addV('fan').property('name',select('n')).addE('follows').to('s').count()",
    bindings: { title: `star${family.repeat(9)}`, names: Array.from({ length: 5000 }, (_, number) => `fan ${number}`) },
  });
  await run("g.V().hasLabel('star')");
  await clickShape(`star${family.repeat(2)}…`, 2);
  const group = page.getByRole("group", { name: "in follows" });
  await sees("25 of 5,000", group);
  await sees("g.V(9007199254740993L).inE('follows').range(0, 25)");
  assert.equal((await captions()).length, 26);
  await button("Next 25", group).click();
  await sees("50 of 5,000", group);
  assert.equal(new Set(await captions()).size, 51);
  assert.equal((await links()).length, 50);
  await assertReadable();
  await screenshot("supernode");
});

test("vertices are found by id, key or text, and joined by their shortest paths", async () => {
  await page.goto(`${address}#explore`);
  const find = async (text, outcome) => {
    await control("Find a vertex").fill(text);
    await page.keyboard.press("Enter");
    await sees(outcome);
  };
  await choice("Find by").getByRole("option", { name: "by airport: code" }).waitFor({ state: "attached" });
  await find("heathr", "1 vertex by airport: words in desc, city");
  await sees("g.call('cairn.search.text'");
  await find("new zeal", "1 vertex by text in any property");
  await find("no such (thing", "No vertex matches.");
  await button("Clear the picture").click();
  await find("3", "1 vertex by id");
  await sees("Austin Bergstrom");
  await button("Paths from here").click();
  await choice("Edge label").selectOption("route");
  await find("WLG", "1 vertex by airport: code");
  await button("Paths to here").click();
  const [paths] = await gremlin(
    "g.V().has('code','AUS').out('route').out('route').out('route').has('code','WLG').count()",
  );
  await sees(`${paths} paths of 3 hops`);
  await assertReadable();
  await screenshot("explore");
  await button("Open in the editor").click();
  await button("Run").click();
  await sees(`${paths} results`);
});

test("the demo's routes make a picture, also in the dark", async () => {
  await page.goto(address);
  await run("g.V().hasLabel('airport').order().by('longest',desc).limit(5).valueMap('city','longest')");
  await run("g.V().has('airport','code','AUS').out('route').out('route').dedup().count()");
  await run("g.V().hasLabel('airport').groupCount().by('country')");
  await run(
    "g.V().has('airport','code','AUS').\n  repeat(out('route').simplePath()).times(3).has('code','WLG').path()",
  );
  await clickShape("AKL");
  await sees("Auckland International Airport");
  await sees("contains", page.locator(".neighbours"));
  await assertReadable();
  await screenshot("web-page");
  if (isFirefox) return;
  await page.emulateMedia({ colorScheme: "dark" });
  await button("Next 25").or(button("Show 25")).first().click();
  await sees("dashed, not in the result");
  await assertReadable();
  await screenshot("dark");
});

/** @param joins each is [from, label, to] */
async function openSchema(space, joins) {
  const vertices = [...new Set(joins.flatMap(([from, , to]) => [from, to]))].map(
    (name) => `.addV('${name}').as('${name}')`,
  );
  const edges = joins.map(([from, label, to]) => `.addE('${label}').from('${from}').to('${to}')`);
  await openNewSpace(space, { query: `g${vertices.join("")}${edges.join("")}`, at: "schema" });
  await namesAll(joins);
}

async function namesAll(joins) {
  await becomes(async () => (await links()).filter(({ box }) => box).length, joins.length);
  await assertReadable();
}

test("a schema of many labels and loops can be read", async () => {
  const joins =
    `person knows person, person follows person, person blocks person, person likes post, person likes comment,
    post hasCreator person, comment hasCreator person, comment replyOf comment, comment replyOf post, forum containerOf post,
    forum hasMember person, forum hasModerator person, forum hasTag tag, post hasTag tag, comment hasTag tag,
    person hasInterest tag, tag hasType tagClass, tagClass isSubclassOf tagClass, person isLocatedIn city, city isPartOf country,
    country isPartOf continent, person studyAt university, person workAt company, university isLocatedIn city,
    company isLocatedIn country, post isLocatedIn country`
      .split(",")
      .map((join) => join.trim().split(" "));
  await openSchema("social", joins);
  const loops = (await links()).filter(({ ends }) => ends === "person\n1 person\n1");
  assert.ok(
    loops.every((one) => loops.every((other) => one === other || Math.hypot(one.x - other.x, one.y - other.y) > 30)),
  );
  await screenshot("schema");

  const places = async () => (await shapes()).map(({ caption, x, y }) => [caption, Math.round(x), Math.round(y)]);
  const first = await places();
  await openSchema("reversed", joins.toReversed());
  assert.deepEqual(await places(), first);
});

test("every edge of a crowded schema has its caption, in every arrangement", async () => {
  const times = (length, make) => Array.from({ length }, (_, number) => make(number));
  const joins = [
    ...times(40, (number) => [`kind${number % 13}`, `relationship${number}`, `kind${(number * number + 1) % 17}`]),
    ...times(12, (number) => ["kind0", `a long name for a parallel ${number}`, "kind1"]),
    ...times(14, (number) => ["kind2", `relatedToItself${number}`, "kind2"]),
  ];
  await openSchema("crowded", joins);
  for (let arrangement = 0; arrangement < 4; arrangement++) {
    await button("Arrange").click();
    await namesAll(joins);
  }
  await screenshot("crowded schema");
});
