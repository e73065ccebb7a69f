// No work is lost: every change can be undone.

import assert from "node:assert/strict";
import {
  CLIPBOARD,
  inRows,
  linkTo,
  OPEN,
  onPage,
  WIN_IN_17,
  WIN_IN_ONE,
  WIN_IN_TWO,
} from "./browser.js";

onPage("a game outlasts a visit to Draw", OPEN, async ({ page, press, shows, tilt }) => {
  await tilt("RD");
  await press("Draw");
  await page.getByRole("gridcell", { name: "Red, row 2, column 2" }).waitFor();
  await press("Play");
  await shows("#game", "Tilt 2: RD");
  await tilt("L");
  await shows("#game", "Tilt 3: RDL");
});

onPage("a step back and a restart keep one's own game", OPEN, async ({ press, shows, tilt }) => {
  await tilt("RDLUR");
  await press("One tilt back");
  await shows("#game", "Tilt 4: RDLU ");
  await press("Restart");
  await shows("#game", "arrow keys");
  await press("Undo");
  await shows("#game", "Tilt 4: RDLU ");
  await press("Undo");
  await shows("#game", "Tilt 5: RDLUR");
});

onPage("the keys undo and redo a tilt", OPEN, async ({ page, button, shows, tilt }) => {
  await tilt("RD");
  for (const redo of ["Control+Shift+z", "Control+y"]) {
    await page.keyboard.press("Control+z");
    await shows("#game", "Tilt 1: R ");
    await page.keyboard.press(redo);
    await shows("#game", "Tilt 2: RD");
  }
  await page.dispatchEvent("body", "keydown", { key: "ㅋ", code: "KeyZ", ctrlKey: true });
  await tilt("L");
  await shows("#game", "Tilt 2: RL");
  assert.ok(await button("Redo").isDisabled());
});

onPage("undoing a tilt from Draw shows the game", OPEN, async ({ press, shows, tilt }) => {
  await tilt("RD");
  await press("Draw");
  await press("Undo");
  await shows("#game", "Tilt 1: R ");
});

onPage("a drawing comes back whole", OPEN, async ({ cell, holds, press }) => {
  await press("Draw");
  for (const column of [2, 3, 4]) await cell(1, column).click();
  await press("Random board");
  await press("Undo");
  await holds(OPEN.replace("R...", "R###"));
  await press("Undo");
  await holds(OPEN.replace("R..", "R##"));
});

const REPLACERS = {
  "a record": ({ page }) => page.locator("#record").selectOption({ index: 1 }),
  "a link": ({ page }) => page.goto(linkTo(WIN_IN_ONE)),
  "typed text": ({ page }) => page.locator("#text").fill(WIN_IN_ONE),
  "a new size": ({ page, press }) => press("Draw").then(() => page.selectOption("#rows", "9")),
  "the solution": ({ press, shows }) => press("Play solution").then(() => shows("#game", "Won")),
};
for (const [name, replace] of Object.entries(REPLACERS)) {
  onPage(`one undo brings back the game that ${name} replaced`, WIN_IN_TWO, async (person) => {
    const { page, holds, press, shows, tilt } = person;
    await tilt("LR");
    await replace(person);
    await page.locator("#game", { hasText: "LR" }).waitFor({ state: "detached" });
    await press("Undo");
    await holds(WIN_IN_TWO);
    await press("Play");
    await shows("#game", "Tilt 2: LR");
  });
}

onPage("drawing leaves damaged text alone", OPEN, async ({ page, cell, press, shows, text }) => {
  await page.locator("#text").fill("#####/#RxB#/#####");
  await press("Draw");
  await cell(2, 2).click();
  await page.keyboard.press("Space");
  await shows("#drawn", "Correct it, or undo");
  assert.equal(await text(), "#####/#RxB#/#####");
  await page.locator("#text").fill("");
  await cell(2, 2).click();
  assert.match(await text(), /^7 7\n.*\n.*\n#\.#\.\.\.#\n/);
});

onPage(
  "Ctrl-Z in the text box brings back what was pasted",
  OPEN,
  async ({ page, holds, paste, press, text }) => {
    const pasted = `my board\n${inRows(WIN_IN_17)}`;
    await paste(pasted);
    await press("Random board");
    await page.locator("#text").press("Control+z");
    assert.equal(await text(), pasted);
    await holds(WIN_IN_17);
  },
  CLIPBOARD,
);

onPage("typing is undone a run at a time", OPEN, async ({ page, text }) => {
  for (const typed of ["first", "second"]) {
    await page.locator("#text").press("Control+a");
    await page.keyboard.type(typed);
  }
  await page.keyboard.press("Control+z");
  assert.equal(await text(), "first");
});

onPage("a reload keeps the text and the game", OPEN, async (person) => {
  const { page, holds, press, shows, text } = person;
  await page.locator("#text").fill(`my board\n${WIN_IN_TWO}`);
  await press("Tilt left");
  await holds(WIN_IN_TWO);
  await page.reload();
  await shows("#game", "Tilt 1: L");
  assert.equal(await text(), `my board\n${WIN_IN_TWO}`);
});
