// One visit that touches every part of the page, in each browser.

import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { inRows, NO_WIN, onPage, WIN_IN_17, WIN_IN_ONE, WIN_IN_TWO } from "./browser.js";

async function visit({ page, cell, drop, holds, press, shows, text, tilt }) {
  await shows("#answer", /No limit 17 [DLRU]{17}$/);
  await page.locator("#text").fill(inRows(WIN_IN_TWO));
  await shows("#answer", /No limit 2 RD$/);
  await page.locator("#text").press("Control+End");
  await page.keyboard.type("x");
  await shows("#remarks", "'x' is not a cell");
  await page.keyboard.press("Control+z");
  assert.equal(await text(), inRows(WIN_IN_TWO));

  await press("Hide answer");
  await tilt("RD");
  await shows("#game", "Won in 2 tilts");
  await page.reload();
  await shows("#game", "Won in 2 tilts");
  await press("Show answer");
  await press("Restart");
  await press("Play solution");
  await shows("#game.good", "Won in 2 tilts");

  await press("Draw");
  await cell(2, 1).click();
  await holds("#######/#R...B#/#.##O##/#######");
  await press("Undo");
  await holds(WIN_IN_TWO);

  await page.locator("#text").press("Control+a");
  await page.keyboard.press("Control+c");
  await page.locator("#tilts").press("Control+a");
  await page.keyboard.type("12");
  await press("Random board");
  await shows("#answer", "No limit 12 ");
  await press("한국어");
  await shows("#answer", "10번 안에 불가능");
  await press("English");
  await page.locator("#text").press("Control+End");
  await page.keyboard.press("Control+v");
  await holds(WIN_IN_TWO);
  assert.equal(await text(), inRows(WIN_IN_TWO));

  await drop({ "a.txt": NO_WIN, "b.gz": gzipSync(WIN_IN_ONE) });
  await shows("#results p", "a.txt: 1 board. Answer: None");
  await shows("#results p", "b.gz: 1 board. Answer: 1");

  await page.locator("footer summary").click();
  await shows("#licences", /==== [^=]*encoding_rs v[^=]*Copyright/);
}

for (const browser of ["chromium", "firefox"]) {
  onPage(`a board is typed, played, drawn and solved in ${browser}`, WIN_IN_17, visit, { browser });
}
