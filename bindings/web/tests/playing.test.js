// Playing, the answer, and sharing either.

import assert from "node:assert/strict";
import {
  CLIPBOARD,
  linkTo,
  NO_WIN,
  onPage,
  programOutput,
  TRAP,
  WIN_IN_17,
  WIN_IN_TWO,
} from "./browser.js";

onPage(
  "it is played by keys, buttons and swipes, with undo and hints",
  "########/#R..O.B#/#.######/########",
  async ({ page, press, shows, tilt }) => {
    await tilt("L");
    await shows("#game", "Lost");
    await press("Undo");
    await press("Tilt up");
    await shows("#game", "Nothing moves");
    await press("Hint");
    await shows("#game", "Tilt right. 1 tilt to go.");
    const { x, y } = await page.locator("#stage").boundingBox();
    await page.mouse.move(x + 20, y + 20);
    await page.mouse.down();
    await page.mouse.move(x + 120, y + 30);
    await page.mouse.up();
    await shows("#game.good", "Won in 1 tilt! That is the fewest");
  },
);

onPage("the warning of a spoilt game stays", TRAP, async ({ press, shows, tilt }) => {
  await tilt("L");
  await shows("#game.bad", "can no longer be won");
  await tilt("L");
  await shows("#game.bad", "Nothing moves. It can no longer be won");
  await press("Hint");
  await shows("#game.bad", /^It can no longer be won/);
});

onPage("an answer of -1 is put into words", WIN_IN_17, async ({ page, shows }) => {
  await shows("#answer", /10 tilts None within 10 \(-1\) No limit 17 [DLRU]{17}$/);
  await page.goto(linkTo(NO_WIN));
  await shows("#answer", "No limit No solution (-1)");
});

onPage("the solution is stepped through and played", WIN_IN_TWO, async (person) => {
  const { page, press, shows, tilt } = person;
  await press("One tilt forward");
  await page.getByRole("gridcell", { name: "Red, row 2, column 5" }).waitFor();
  await press("One tilt back");
  await page.getByRole("gridcell", { name: "Red, row 2, column 2" }).waitFor();
  await tilt("L");
  await press("One tilt forward");
  await shows("#game", "Tilt 2: LR");
  await press("Play solution");
  await shows("#game", "Won in 2 tilts");
});

onPage("playback ends when the person takes over", WIN_IN_17, async ({ page, press }) => {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  for (const [takeOver, comeBack] of [
    ["Draw", "Play"],
    ["Hide answer", "Show answer"],
    ["Pause", "Play"],
  ]) {
    await press("Play solution");
    await page.clock.runFor(1000);
    const before = await page.locator("#game").textContent();
    assert.match(before, /^Tilt \d/);
    await press(takeOver);
    await page.clock.runFor(5000);
    await press(comeBack);
    assert.equal(await page.locator("#game").textContent(), before);
  }
});

onPage(
  "a hidden answer stays hidden, also in a link and a picture",
  WIN_IN_TWO,
  async ({ page, button, press, saved, shows, tilt }) => {
    await press("Hide answer");
    await tilt("R");
    assert.doesNotMatch(await page.locator("#answer").textContent(), /\d|RD/);
    assert.ok(await button("Play solution").isHidden());
    assert.doesNotMatch(await saved("Save SVG"), /<animate/);
    await press("Copy link");
    await shows("#copied", "hides the answer");
    const link = await page.evaluate("navigator.clipboard.readText()");
    assert.equal(link, `${linkTo(WIN_IN_TWO)}&answer=hidden`);
    await press("Random board");
    await shows("#answer", "hidden");
  },
  CLIPBOARD,
);

onPage(
  "a board is copied, and saved in either language",
  WIN_IN_TWO,
  async ({ page, press, saved, shows }) => {
    await press("Copy board");
    await shows("#copied", "Copied");
    assert.equal(
      await page.evaluate("navigator.clipboard.readText()"),
      "4 7\n#######\n#R...B#\n####O##\n#######\n",
    );
    const expected = programOutput(["show", "--svg", "-"], { input: WIN_IN_TWO });
    assert.equal(await saved("Save SVG"), expected);
    await press("한국어");
    const texts = (await saved("SVG 저장")).match(/(?<=>)[^<\n]+/g);
    const title = `구슬 탈출 퍼즐 ${WIN_IN_TWO}`;
    assert.deepEqual(texts, [title, "R", "B", "시작", "1/2 오른쪽", "2/2 아래"]);
  },
  CLIPBOARD,
);
