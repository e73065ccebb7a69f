// Each key and gesture does what it was meant for, and no more.

import assert from "node:assert/strict";
import { NO_WIN, OPEN, onPage, PHONE } from "./browser.js";

onPage("after a reload, Undo takes back tilts", "######/#OR.B#/######", async (person) => {
  const { page, press, shows, tilt } = person;
  await tilt("RL");
  await page.reload();
  await shows("#game", "Undo to go on");
  await press("Undo");
  await shows("#game", "Red: row 2, column 4");
  await press("Undo");
  await shows("#game", "arrow keys");
});

onPage(
  "the arrow keys scroll while the board is out of sight",
  OPEN,
  async ({ page, button, tilt }) => {
    await page.locator("#bulk").scrollIntoViewIfNeeded();
    const top = await page.evaluate("scrollY");
    await tilt("U");
    await page.waitForFunction((top) => scrollY < top, top);
    assert.ok(await button("Undo").isDisabled());
  },
  { viewport: PHONE.viewport },
);

onPage("the keys reach every record", NO_WIN, async ({ page, holds, tilt }) => {
  await page.focus("#record");
  await tilt("DDD");
  await holds(await page.locator("#record option").nth(3).getAttribute("value"));
});

onPage("Ctrl-Z in a number field undoes only its typing", OPEN, async ({ page, shows, press }) => {
  await page.locator("#text").pressSequentially("\n");
  await press("Tilt right");
  await page.locator("#tilts").pressSequentially("1");
  for (const _ of ["the typing", "nothing more"]) await page.keyboard.press("Control+z");
  assert.equal(await page.inputValue("#tilts"), "6");
  await shows("#game", "Tilt 1: R");
});

for (const mode of ["Play", "Draw"]) {
  onPage(
    `a pinch zooms, and changes nothing in ${mode}`,
    OPEN,
    async ({ page, button, cell, fingers, press }) => {
      await press(mode);
      const [touch, { x, y }] = [await fingers(), await cell(2, 3).boundingBox()];
      const apart = (by) => [-by, by].map((right, id) => ({ x: x + right, y: y + 10, id }));
      await touch("touchStart", apart(15)[0]);
      await touch("touchStart", ...apart(15));
      for (const by of [30, 50, 70, 90]) await touch("touchMove", ...apart(by));
      await touch("touchEnd");
      assert.ok(await button("Undo").isDisabled());
      await page.waitForFunction("visualViewport.scale > 1");
    },
    PHONE,
  );
}

onPage("marbles roll only in straight lines", OPEN, async ({ page }) => {
  /** Where red's roll starts, if it rolls after these buttons are pressed in no time. */
  const rollAfter = (...selectors) =>
    page.evaluate((selectors) => {
      const rolls = selectors.map((selector) => {
        document.querySelector(selector).click();
        return document.getElementById("red").getAnimations()[0];
      });
      return rolls.at(-1)?.effect.getKeyframes()[0].translate;
    }, selectors);
  assert.equal(await rollAfter("[data-tilt=R]", "[data-tilt=D]"), "500% 100%");
  assert.equal(await rollAfter("#restart"), undefined);
});
