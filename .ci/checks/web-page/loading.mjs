import assert from "node:assert/strict";
import { test } from "node:test";
import {
  address,
  becomes,
  button,
  cairn,
  choice,
  control,
  download,
  links,
  openNewSpace,
  page,
  screenshot,
  sees,
  server,
  shown,
  visit,
} from "./browser.mjs";

const TABLES = {
  "customers.csv": "customer_id,name,zip,note\n1,Ada,10115,x\n2,Ben,20095,y\n3,Cy,80331,z\n",
  "orders.csv": "order_id,customer_id,total\n1,1,10\n2,1,20\n3,2,30\n4,3,unknown\n",
};

const drop = (files) =>
  shown(".drop-target").evaluate((target, all) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(all)) dataTransfer.items.add(new File([text], name));
    const event = new Event("drop", { bubbles: true, cancelable: true });
    target.dispatchEvent(Object.assign(event, { dataTransfer }));
  }, files);

test("an empty space leads to loading, and an unknown one says so", async () => {
  await openNewSpace("empty", { at: "schema" });
  await sees(/bin\/cairn load --server .* --space empty/);
  await screenshot("empty");
  await page.getByRole("link", { name: "Load files" }).click();
  await sees("Drop files");
  await visit("Query");
  await page.getByRole("button", { name: "Add two people" }).click();
  await sees("2 vertices, 1 edge");
  await sees("knows", page.locator(".labels"));
  await page.goto(`${address}?space=absent`);
  await sees("no space named absent");
});

test("dropped tables are mapped, corrected and loaded, with their bad rows", async () => {
  const inSpace = await openNewSpace("shop", { at: "load" });
  await drop(TABLES);
  await sees("Ada", page.getByRole("region", { name: "customers" }));
  await becomes(async () => (await links()).length, 1);
  await control("Vertex label of customers").fill("buyer");
  await control("Label of edge 1 of orders").fill("placedBy");
  await choice("Type for zip of customers").selectOption("string");
  await choice("Type for note of customers").selectOption("drop");
  await control("Index name of customers").check();
  await control("Key for total of orders").fill("euros");
  await choice("Type for total of orders").selectOption("int");
  await becomes(async () => (await links()).map(({ caption }) => caption), ["placedBy"]);
  await shown(".preview").scrollIntoViewIfNeeded();
  await screenshot("load");

  await button("Load").click();
  await sees("orders.csv line 5", page.getByRole("alert"));
  assert.deepEqual(await inSpace("g.V().count()"), [0]);
  await control("Skip bad rows, and list them").check();
  await button("Load").click();
  await sees("Loaded 6 vertices and 3 edges");
  await sees("1 bad row skipped");
  await screenshot("loaded");
  assert.match(String(await download("Download all bad rows")), /unknown/);
  assert.doesNotMatch(await shown(".load-page").textContent(), /upload-/);
  assert.deepEqual((await inSpace("g.call('cairn.index.list').select('name')")).sort(), [
    "buyer(customer_id)",
    "buyer(name)",
    "orders(order_id)",
  ]);
  assert.deepEqual(
    await inSpace("g.V().has('buyer','zip','10115').hasNot('note').in('placedBy').values('euros').sum()"),
    [30],
  );
});

test("an end that fits two tables must be chosen, and labels may come from a column", async () => {
  const inSpace = await openNewSpace("unsure", { at: "load" });
  await drop({
    "cats.csv": "id,label,name\n1,tabby,Tom\n2,manx,Max\n",
    "dogs.csv": "id,name\n1,Rex\n2,Fido\n",
    "chases.csv": "from,to\n1,2\n2,2\n",
  });
  await becomes(() => shown("select:invalid").count(), 2);
  await choice("Vertex label column of cats").selectOption("label");
  await choice("From table of edge 1 of chases").selectOption("dogs");
  await choice("To table of edge 1 of chases").selectOption("cats");
  await button("Load").click();
  await sees("Loaded 4 vertices and 2 edges");
  assert.deepEqual(await inSpace("g.V().has('name','Rex').out().hasLabel('manx').values('name')"), ["Max"]);
});

test("dates, decimals, words for no value and composite ids can be corrected", async () => {
  const inSpace = await openNewSpace("hotel", { at: "load" });
  await drop({
    "rooms.csv":
      'id,wing,opened,cleaned,price,view\n1,east,01/02/2024,19000,"1,200",tbd\n1,west,03/04/2024,19001,ask,sea\n',
    "guests.csv": "name,room,wing\nAda,1,west\nBen,1,east\n",
  });
  await choice("Id of rooms").selectOption("id");
  await choice("Id part 2 of rooms").selectOption("wing");
  await choice("Type for opened of rooms").selectOption("datetime");
  await control("Date pattern for opened of rooms").fill("dd/MM/yyyy");
  await choice("Type for cleaned of rooms").selectOption("datetime");
  await choice("Dates in cleaned of rooms").selectOption("days");
  await choice("Type for price of rooms").selectOption("double");
  await control("Decimal comma in price of rooms").check();
  await control("Words for no value for price of rooms").fill("ask");
  await control("Words for no value of rooms").fill("tbd, unknown");

  const guests = page.getByRole("region", { name: "guests" });
  const remove = guests.getByRole("button", { name: "Remove edge" });
  while (await remove.count()) await remove.first().click();
  await button("Add an edge", guests).click();
  await choice("To table of edge 1 of guests").selectOption("rooms");
  assert.equal(await choice("To column 2 of edge 1 of guests").inputValue(), "wing");
  assert.equal(await shown("select:invalid", guests).count(), 1);
  await choice("To column of edge 1 of guests").selectOption("room");
  await guests.scrollIntoViewIfNeeded();
  await screenshot("corrections");
  await button("Load").click();
  await sees("Loaded 4 vertices and 2 edges");
  const roomOf = (guest) =>
    inSpace("g.V().has('name',guest).out().project('id','values').by(id).by(valueMap().by(unfold()))", { guest });
  const [[ada], [ben]] = [await roomOf("Ada"), await roomOf("Ben")];
  assert.deepEqual([ada.id, ada.values.price, ada.values.view], ["rooms:1:west", undefined, "sea"]);
  assert.deepEqual([ben.id, ben.values.price, ben.values.view], ["rooms:1:east", 1.2, undefined]);
  assert.match(ben.values.opened, /^2024-02-01T/);
  assert.match(ben.values.cleaned, /^2022-01-08T/);
});

test("files that describe themselves load without a mapping, also after a reload", async () => {
  const inSpace = await openNewSpace("described", { at: "load" });
  const people = Array.from({ length: 30_000 }, (_, number) => `p${number},person,${"long name ".repeat(4)}`);
  await drop({ "people ü#1.csv": `~id,~label,name:String\n${people.join("\n")}` });
  await sees("These need no mapping");
  await page.reload();
  await sees("1 file to load");
  await drop({ "knows.csv": "~from,~to,~label\np1,p29999,knows\n" });
  await sees("2 files to load");
  await button("Load").click();
  await sees("Loaded 30,000 vertices and 1 edge");
  assert.deepEqual(await inSpace("g.V('p1').out().id()"), ["p29999"]);
});
