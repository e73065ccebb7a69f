// A hidden answer stays hidden until the player shows it.

import assert from "node:assert/strict";
import { linkTo, NO_WIN, onPage, PAGE, WIN_IN_17, WIN_IN_ONE, WIN_IN_TWO } from "./browser.js";

const puzzle = (board) => `${linkTo(board)}&answer=hidden`;

onPage("a puzzle comes back hidden, by Undo or by a plain link", WIN_IN_ONE, async (person) => {
  const { page, holds, press, shows } = person;
  for (const comeBack of [
    () => press("Undo"),
    () => page.reload().then(() => page.goto(linkTo(WIN_IN_TWO))),
  ]) {
    await page.goto(puzzle(WIN_IN_TWO));
    await shows("#answer", "hidden");
    await page.goto(linkTo(WIN_IN_17));
    await shows("#answer", "No limit 17");
    await comeBack();
    await shows("#answer", "hidden");
    await press("Show answer");
    await holds(WIN_IN_TWO);
  }
});

onPage("a link hides the answer whatever a chat program did to its end", NO_WIN, async (person) => {
  for (const end of ["&answer=hidden.", "&answer=hidden)!", "&answer=hid", "&amp;answer=hidden"]) {
    await person.page.goto(linkTo(WIN_IN_TWO) + end);
    await person.shows("#answer", "hidden");
    await person.press("Show answer");
  }
});

onPage("the choice to hide holds for bookmarks too", WIN_IN_TWO, async ({ page, press, shows }) => {
  await press("Hide answer");
  for (const bookmark of [linkTo(WIN_IN_17), PAGE.href]) {
    await page.goto("about:blank");
    await page.goto(bookmark);
    await shows("#answer", "hidden");
  }
});

onPage("no hint, win or list tells the number of tilts", WIN_IN_TWO, async (person) => {
  const { page, press, shows, tilt } = person;
  await press("Hide answer");
  await press("Hint");
  await shows("#game", /^Tilt right\.$/);
  await tilt("LRD");
  await shows("#game", /^Won in 3 tilts! Blue/);
  assert.doesNotMatch(await page.locator("#record").textContent(), /tilt/);
});

onPage("a board with no solution says so after a tilt", "######/#OR.B#/######", async (person) => {
  const { press, shows, tilt } = person;
  await press("Hide answer");
  await shows("#game", "arrow keys");
  // The first moves nothing, the second moves red, and the third drops blue.
  for (const direction of "URL") {
    await tilt(direction);
    await shows("#game", "No number of tilts wins");
  }
});
