import assert from "node:assert/strict";
import { test } from "node:test";
import {
  address,
  answer,
  becomes,
  button,
  choice,
  context,
  control,
  editorText,
  gridRows,
  isFirefox,
  openNewSpace,
  page,
  run,
  screenshot,
  sees,
  shown,
  type,
} from "./browser.mjs";

/** Asks for completions at the bar in the text, and gives them. */
async function offeredAt(text) {
  await page.keyboard.press("Escape");
  await type(text.replace("|", ""));
  await shown(".CodeMirror").evaluate(
    ({ CodeMirror: editor }, at) => editor.setCursor(editor.posFromIndex(at)),
    text.indexOf("|"),
  );
  await page.keyboard.press("Control+Space");
  return page.locator(".CodeMirror-hint").allTextContents();
}

test("completion follows the context, and harms no text", async () => {
  await page.goto(address);
  await sees("airport");
  for (const [before, after] of [
    ["g.V().hasLabel('air|).out()", "g.V().hasLabel('airport').out()"],
    ["g.V().hasLabel('air|).out('route')", "g.V().hasLabel('airport').out('route')"],
    [`g.V().hasLabel("air|po").out('route')`, `g.V().hasLabel("airport").out('route')`],
    ["g.V().valueM|ap('code')", "g.V().valueMap('code')"],
    ["g.V().has('airport',run|)", "g.V().has('airport','runways')"],
  ]) {
    await offeredAt(before);
    await page.keyboard.press("Enter");
    assert.equal(await editorText(), after);
  }
  assert.deepEqual(await offeredAt("g.V().out('|')"), ["contains", "route"]);
  assert.deepEqual(await offeredAt("g.V().hasLabel('co|')"), ["continent", "country"]);
  assert.deepEqual(await offeredAt("g.V().outE('route').values('|')"), ["dist"]);
  assert.deepEqual(await offeredAt("g.V().as('here').select('|')"), ["here"]);
  await becomes(() => offeredAt("g.call('cairn.search.t|')"), ["cairn.search.text"]);
  assert.deepEqual(await offeredAt("g.call('cairn.search.text', [fuz|])"), ["fuzzy"]);
  assert.deepEqual(await offeredAt("g.call('cairn.search.text', [index: 'desc|'])"), ["description"]);
});

test("what is typed stands as typed, also through an input method", async () => {
  await page.goto(address);
  const typed = `g.inject('it\\'s "so" 😀')`;
  await shown(".CodeMirror").click();
  await page.keyboard.type(typed);
  await becomes(editorText, typed);

  await type("g.inject('");
  if (isFirefox) {
    // Firefox lets no driver at its input method, so this plays the events that one sends.
    await page.evaluate(async () => {
      const field = document.activeElement;
      const before = field.value;
      const send = (name, data) => field.dispatchEvent(new CompositionEvent(name, { data, bubbles: true }));
      send("compositionstart", "");
      for (const data of ["と", "とうきょう", "東京"]) {
        send("compositionupdate", data);
        field.value = before + data;
        field.dispatchEvent(new InputEvent("input", { data, isComposing: true, inputType: "insertCompositionText" }));
        await new Promise(requestAnimationFrame);
      }
      send("compositionend", "東京");
    });
  } else {
    const devtools = await context.newCDPSession(page);
    for (const text of ["と", "とうきょう"]) {
      await devtools.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    }
    await devtools.send("Input.insertText", { text: "東京" });
  }
  await page.keyboard.type("')");
  await becomes(editorText, "g.inject('東京')");
  await page.keyboard.press("Control+Enter");
  await becomes(gridRows, [["1", "東京"]]);
});

test("an error is marked where it is, after blank lines and in a selection", async () => {
  await page.goto(address);
  await run("\n\ng.V().\n  nonsense()");
  await sees("Line 4, column 3");
  assert.equal(await shown(".wrong").textContent(), "nonsense");
  await screenshot("error");
  await type("g.V().count()\n// 😀\ng.inject('😀').bogus()");
  await shown(".CodeMirror").evaluate(({ CodeMirror: editor }) =>
    editor.setSelection({ line: 1, ch: 0 }, { line: 3, ch: 0 }),
  );
  await button("Run").click();
  await sees("Line 3, column 16");
  assert.equal(await shown(".wrong").textContent(), "bogus");
});

test("parameters, drafts and saved queries survive a reload and a switch of space", async () => {
  await openNewSpace("drafts");
  await button("Parameters").click();
  await control("Parameters as JSON").fill("{big: 1}");
  await run("g.inject(big, words)");
  await sees("The parameters must be JSON");
  await control("Parameters as JSON").fill('{"big": 9007199254740993, "words": ["a", {"b": 1.5}]}');
  await button("Save").click();
  await control("Name").fill("Big and small");
  await page.keyboard.press("Enter");
  await sees("Big and small");
  await type("g.unfinished(");
  await choice("Space").selectOption("default");
  assert.equal(await editorText(), "");
  await choice("Space").selectOption("drafts");
  await page.reload();
  assert.equal(await editorText(), "g.unfinished(");
  await control("Parameters as JSON").fill("");
  await button("Big and small").click();
  await button("Run").click();
  await becomes(gridRows, [
    ["1", "9007199254740993"],
    ["2", "[a, {b: 1.5}]"],
  ]);
  await sees("g.unfinished(", page.locator(".history"));
  await button("Delete Big and small").click();
  await answer("Delete");
  await becomes(() => button("Big and small").count(), 0);
});

test("the history outlives a reload, keeps no password, and asks before it is cleared", async () => {
  await page.goto(address);
  for (const query of ["g.inject(1)", "g.inject(2)", "g.inject([password:'secret'])"]) await run(query);
  await page.reload();
  const history = () => page.locator(".history code").allTextContents();
  await becomes(history, ["g.inject(2)", "g.inject(1)"]);
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage])), /secret/);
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
  await button("Clear").click();
  await answer("Cancel");
  assert.equal((await history()).length, 2);
  await button("Clear").click();
  await answer("Clear");
  await becomes(history, []);
});
