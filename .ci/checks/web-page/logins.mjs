import assert from "node:assert/strict";
import { test } from "node:test";
import {
  address,
  button,
  cairn,
  clickShape,
  context,
  control,
  editorText,
  gridRows,
  newTab,
  openNewSpace,
  page,
  proxy,
  rows,
  run,
  screenshot,
  sees,
  shown,
  type,
  visit,
} from "./browser.mjs";

const PASSWORD = "correct horse";

async function logIn(user, { password = PASSWORD, tab = page } = {}) {
  await control("User", tab).fill(user);
  await control("Password", tab).fill(password);
  await tab.keyboard.press("Enter");
}

const addUser = (...words) => cairn(`${PASSWORD}\n`, "user", "add", ...words);
const everything = (tab) => tab.locator("body").textContent();

test("the first user brings the login, and a narrowed reader sees only their part", async () => {
  await openNewSpace("secrets");
  await run("g.inject('before')");
  addUser("--role", "admin", "ada");
  addUser("--role", "reader", "--space", "default", "--vertex-labels", "airport", "--properties", "code", "ben");
  await sees("Log in to go on.");
  await logIn("ada", { password: "wrong password" });
  await page.getByRole("alert").waitFor();
  await screenshot("login");
  await logIn("ada");
  await run("g.inject('of ada')");
  assert.deepEqual(await gridRows(), [["1", "of ada"]]);
  await button("Log out").click();

  await logIn("ben");
  await sees("airport");
  assert.doesNotMatch(await everything(page), /of ada|continent|secrets/);
  await run("g.V().has('code','AUS')");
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
  assert.equal(await shown("main button").count(), 0);
  await visit("Load");
  await sees("needs the admin role");
  await visit("Jobs");
  await sees("only your own");
  await sees("None of yours are running.");

  cairn("", "user", "grant", "--role", "owner", "--space", "default", "ben");
  await sees("ben · owner");
  await visit("Indexes");
  await button("Create index").waitFor();
});

test("an expired login keeps the draft, and the doubt about a write", async () => {
  await page.goto(`${address}?space=secrets`);
  await logIn("ada");
  const held = proxy.hold("g.addV('late')", "answer");
  await type("g.addV('late')");
  await button("Run").click();
  await held;
  await type("g.half.written");
  await context.clearCookies();
  await sees("Log in to go on.");
  await logIn("ada");
  await sees("but it had been committed");
  assert.equal(await editorText(), "g.half.written");
});

test("a logout clears every tab, and Back brings nothing back", async () => {
  await page.goto(address);
  await logIn("ada");
  await run("g.inject('of').concat(' ada')");
  await sees("of ada");
  const other = await newTab();
  await other.goto(address);
  await button("Run", other).click();
  await sees("of ada", other);
  await other.goto(new URL("logo.svg", address).href);

  const third = await newTab();
  await third.goto(address);
  await button("Log out", third).click();
  await control("Password").waitFor();
  assert.doesNotMatch(await everything(page), /ada|airport/);
  await other.evaluate(() => history.back());
  await control("Password", other).waitFor();
  assert.doesNotMatch(await everything(other), /ada|airport/);

  await logIn("ben", { tab: third });
  await sees("ben · owner");
  assert.equal(await editorText(), "");
  assert.doesNotMatch(await everything(page), /ada/);
});
