// A pasted board never harms the text, and neither does a drawn one.

import assert from "node:assert/strict";
import {
  CLIPBOARD,
  inRows,
  NO_WIN,
  OPEN,
  onPage,
  WIN_IN_17,
  WIN_IN_ONE,
  WIN_IN_TWO,
} from "./browser.js";

const ONE = `3 5\n${inRows(WIN_IN_ONE)}`;
const TWO = inRows(WIN_IN_TWO);
const TWO_REDS = "3 6\n######\n#RROB#\n######";

const onPaste = (name, steps) => onPage(name, OPEN, steps, CLIPBOARD);

onPaste("a pasted board replaces the page's, wherever the caret is", async (person) => {
  const { paste, press, text } = person;
  for (const board of [TWO, TWO_REDS, "#####/#R.B#/#####", '["#####", "#R.B#", "#####"]']) {
    await paste(board, 14);
    assert.equal(await text(), board);
    await press("Undo");
  }
});

onPaste("a pasted board goes below one's own, wherever the caret is", async (person) => {
  const { page, paste, shows, text } = person;
  for (const caret of [0, 12, ONE.length]) {
    for (const [board, selector, sentence] of [
      [TWO, "#answer", "No limit 2 "],
      [TWO_REDS, "#remarks", "Board 2. Line 8, column 3"],
    ]) {
      await page.fill("#text", ONE);
      await paste(board, caret);
      assert.equal(await text(), `${ONE}\n\n${board}`);
      await shows(selector, sentence);
    }
  }
  // The board that is edited is the one that is shown.
  await page.keyboard.press("Control+Home");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Delete");
  await shows("#remarks", "Board 1.");
});

onPaste("a paste replaces selected rows or boards, but no part of a board", async (person) => {
  const { page, paste, text } = person;
  const own = `${TWO}\n\n${NO_WIN}\n\n${ONE}`;
  for (const [selected, pasted, expected = own.replace(selected, pasted)] of [
    ["#R...B#", "#R.X.B#"],
    ["#R...B#\n####O##", "#.R..B#\n###O###"],
    [NO_WIN, TWO_REDS],
    ["...B#\n##", ONE, `${own}\n\n${ONE}`],
  ]) {
    await page.fill("#text", own);
    await paste(pasted, own.indexOf(selected), own.indexOf(selected) + selected.length);
    assert.equal(await text(), expected);
  }
});

onPaste("an unfinished board or a table does not swallow a paste", async (person) => {
  const { page, holds, paste, shows, text } = person;
  await page.fill("#text", "7 7\n#######\n#.....#");
  await paste(TWO);
  await holds(WIN_IN_TWO);
  await shows("#several", "2 boards");
  const table = `id,board\n1,${WIN_IN_ONE}\n`;
  await page.fill("#text", table);
  await paste(TWO_REDS);
  await shows("#not-pasted", "would run into");
  assert.equal(await text(), table);
});

onPaste("damage is named though another board is shown", async ({ paste, shows }) => {
  await paste([ONE, TWO_REDS, NO_WIN, TWO_REDS].join("\n"));
  await shows("#answer", "No limit 1 ");
  await shows("#remarks", /Board 2\. Line 7, column 3.*And 1 more damaged board/);
});

onPaste("a huge paste is solved as a file", async ({ paste, shows, text }) => {
  const before = await text();
  await paste(`${TWO}\n\n`.repeat(20_000));
  await shows("#summary", "20,000 boards");
  await shows("#not-pasted", "solved as a file");
  assert.equal(await text(), before);
});

onPage("drawing changes the shown board, and no other text", OPEN, async (person) => {
  const { page, cell, press, text } = person;
  await press("Draw");
  for (const around of [
    (board) => `${TWO}\n\nmy note\n${inRows(board)}\n\n${TWO_REDS}`,
    (board) => `id,board\n1,${WIN_IN_17}\n2,${board}\n3,${WIN_IN_TWO}\n`,
    (board) => `a = "${NO_WIN}"\nb = ${JSON.stringify(board.split("/"))}`,
    (board) => `${ONE}\n${board.split("/").length} 7\n${inRows(board)}\n${ONE}`,
  ]) {
    await page.fill("#text", around(WIN_IN_TWO));
    await page.fill("#place", "2");
    await cell(2, 1).click();
    assert.equal(await text(), around("#######/#R...B#/#.##O##/#######"));
    await page.selectOption("#rows", "5");
    assert.equal(await text(), around("#######/#R...B#/#.##O##/#.....#/#######"));
  }
});
