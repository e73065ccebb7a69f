// Getting a board: pasted, drawn, random or a record.

import assert from "node:assert/strict";
import { MARKUP, onPage, WIN_IN_17, WIN_IN_ONE, WIN_IN_TWO } from "./browser.js";

onPage("any of a text's boards can be shown", WIN_IN_17, async ({ page, holds, shows }) => {
  const code = "b = ['#######', '#r...b#', '####0##', '#######']";
  await page.locator("#text").fill(`${code}\n\n${WIN_IN_ONE}`);
  await holds(WIN_IN_TWO);
  await page.locator("#place").fill("2");
  await holds(WIN_IN_ONE);
  await shows("#answer", /No limit 1 R$/);
});

onPage(
  "damage is explained, marked, and stays text",
  `3 5\n#####\n#RXB# ${MARKUP}\n#####`,
  async ({ page, press, shows }) => {
    await shows("#remarks", "Line 3, column 3: 'X' is not a cell");
    assert.equal(await page.locator("mark").textContent(), "X");
    await press("한국어");
    await shows("#remarks", "3번째 줄 3번째 글자: 쓸 수 없는 문자(X)");
    await page.reload();
    await shows("h1", "구슬 탈출");
  },
);

onPage(
  "in Korean, damage is all Korean and names the piece",
  WIN_IN_ONE,
  async ({ page, shows }) => {
    for (const [text, sentence] of [
      ["######/#RROB#/######", "빨간 구슬(R)이 두 개"],
      ["######/#ROBB#/######", "파란 구슬(B)이 두 개"],
      ["#####/#R.B#/#####", "구멍(O)이 없습니다"],
      ["#####/#ROB./#####", "가장자리"],
      ["#####\n#ROB.#\n#####", "너비"],
      ["4 5\n#####\n#ROB#\n#####", "행의 수"],
      ["11 5\n#####\n#ROB#\n#####", "10 이하"],
      ["hello", "보드가 없습니다"],
    ]) {
      await page.locator("#text").fill(text);
      await shows("#remarks .bad", sentence);
      assert.doesNotMatch(await page.locator("#remarks .bad").textContent(), /[a-z]/);
    }
  },
  { locale: "ko" },
);

onPage("a board is drawn by pointer and by keys", WIN_IN_TWO, async (person) => {
  const { page, cell, holds, press, shows, tilt } = person;
  await press("Draw");
  await cell(2, 1).dragTo(cell(2, 2));
  await holds("#######/#R...B#/#..#O##/#######");
  await tilt("UR");
  await page.keyboard.press("Space");
  await holds("#######/#R#..B#/#..#O##/#######");
  await cell(0, 0).click();
  await shows("#drawn", "The border stays wall");
  await page.locator("#columns").selectOption("5");
  await holds("#####/#R#B#/#..O#/#####");
  await page.keyboard.press("Control+z");
  await holds("#######/#R#..B#/#..#O##/#######");
  // In one jump, and then a piece across the walls.
  await cell(1, 2).dragTo(cell(1, 4));
  await cell(1, 2).dragTo(cell(1, 4));
  await holds("#######/#R###B#/#..#O##/#######");
  await cell(1, 1).dragTo(cell(1, 4), { steps: 6 });
  await holds("#######/#.##RB#/#..#O##/#######");
  await press("Undo");
  await press("Hole");
  await cell(2, 1).click();
  await holds("#######/#R###B#/#O.#.##/#######");
});

onPage("a random board needs the tilts asked for", WIN_IN_17, async ({ page, press, shows }) => {
  for (const tilts of [1, 4, 7, 10, 11, 20, 50]) {
    await page.locator("#tilts").fill(String(tilts));
    await press("Random board");
    await shows("#answer", `No limit ${tilts} `);
  }
  for (const wrong of ["", "0", "2.5", "51"]) {
    await press("Undo");
    await page.locator("#tilts").fill(wrong);
    await press("Random board");
    await shows("#no-random", "from 1 to 50");
  }
});

onPage("after a board is picked, the arrow keys tilt it", WIN_IN_TWO, async (person) => {
  const { page, shows, tilt } = person;
  const tilted = /Tilt 1: D|Won|Nothing moves|Lost|no longer/;
  await page.locator("#record").focus();
  await page.locator("#record").selectOption({ index: 1 });
  await tilt("D");
  await shows("#game", tilted);
  await shows("#answer", "No limit 113 ");
  await page.locator("#tilts").press("Enter");
  await tilt("D");
  await shows("#game", tilted);
});
