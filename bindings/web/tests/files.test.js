// Solving whole files.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import {
  MARKUP,
  NO_WIN,
  onPage,
  programOutput,
  WIN_IN_17,
  WIN_IN_ONE,
  WIN_IN_TWO,
} from "./browser.js";

onPage("a file gets the program's answers, also from gzip", WIN_IN_TWO, async (person) => {
  const { page, saved, shows } = person;
  const boards = programOutput(["generate", "-n", "100000", "--size", "any", "--seed", "1"]);
  const input = Buffer.from(`${boards}#####/#R.B#/#####\n`);
  for (const [name, buffer, limit] of [
    [`${MARKUP}.txt`, input, "10"],
    ["boards.gz", gzipSync(input), "none"],
  ]) {
    await page.locator("#unlimited").setChecked(limit === "none");
    await page.locator("#file").setInputFiles({ name, buffer, mimeType: "text/plain" });
    await shows("#summary", `${name}: 100,001 boards, 1 damaged`);
    await shows("#results li", "Board 100,001.");
    const expected = programOutput(["--engine", "bitboard", "--max-tilts", limit], { input });
    assert.ok((await saved("Download answers")) === expected);
  }
});

onPage("all dropped files are solved, in natural order", WIN_IN_TWO, async (person) => {
  const { drop, saved, shows } = person;
  await drop({
    "10.in": `${WIN_IN_ONE}\n${NO_WIN}`,
    "2.in": WIN_IN_TWO,
    "3.in": `${WIN_IN_ONE}\n${"#".repeat(70_000)}`,
  });
  await shows("#summary", "3 files, 1 of them not solved: 3 boards.");
  await shows("#results p", "2.in: 1 board. Answer: 2");
  await shows("#results .bad", /^3\.in: .*far too long/);
  assert.equal(await saved("Download answers"), "2.in:2\n10.in:1\n10.in:-1\n");
});

onPage("any file can be chosen, a packed one too", WIN_IN_TWO, async ({ page, saved, shows }) => {
  assert.equal(await page.locator("#file").getAttribute("accept"), null);
  const input = readFileSync(
    new URL("../../../tests/released/files/boards.marbles", import.meta.url),
  );
  await page.locator("#file").setInputFiles({ name: "a.marbles", buffer: input, mimeType: "" });
  await shows("#summary", /a\.marbles: \d+ boards\./);
  assert.equal(await saved("Download answers"), programOutput([], { input }));
});

onPage("the histogram puts -1 into words", WIN_IN_TWO, async ({ page, drop, shows }) => {
  const answers = () => page.locator("#results tbody th").allTextContents();
  await drop({ boards: [WIN_IN_17, NO_WIN, WIN_IN_TWO].join("\n") });
  await shows("#summary", "3 boards");
  assert.deepEqual(await answers(), ["2", "None within 10 (-1)"]);
  await page.locator("#unlimited").check();
  await shows("#summary", "3 boards");
  assert.deepEqual(await answers(), ["2", "17", "No solution (-1)"]);
});

onPage("a refused file is explained in both languages", WIN_IN_TWO, async (person) => {
  const { page, button, drop, press, shows } = person;
  for (const [content, english, korean] of [
    [gzipSync(WIN_IN_ONE).subarray(0, -4), "cut short", "잘렸거나"],
    [[0x28, 0xb5, 0x2f, 0xfd, 0], "Unpack it first", "압축을 풀거나"],
    [[1, 0, 2], "not text", "텍스트가 아니거나"],
    [`Board,BOARD\n${WIN_IN_ONE},${NO_WIN}\n`, "which column", "어느 열"],
    ["", "no board", "보드가 없습니다"],
    ["Dear reader", "no board", "보드가 없습니다"],
  ]) {
    await drop({ 1: content });
    await shows("#summary", english);
    assert.ok(await button("Download answers").isHidden());
    await press("한국어");
    await shows("#summary", korean);
    assert.doesNotMatch(await page.locator("#summary").textContent(), /[a-z]+ [a-z]+/);
    await press("English");
  }
});

onPage("a picture is not searched for boards", WIN_IN_TWO, async ({ drop, press, shows }) => {
  // A PNG of one pixel, whose comment is a board on a line of its own.
  const png =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAAG3RFWHRDb21tZW50AAojIyMjIy8jUk9CIy8jIyMjIwpgiQCfAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==";
  await drop({ "a.png": Buffer.from(png, "base64") });
  await shows("#summary", /this is not text/i);
  await press("한국어");
  await shows("#summary", "텍스트가 아니");
});

onPage("a file and pasted text get the program's warnings", WIN_IN_TWO, async (person) => {
  const { page, drop, press, shows } = person;
  for (const [text, english, korean] of [
    [`5\n${WIN_IN_ONE}\n${NO_WIN}\n`, "counts 5 boards, but the text has 2", /5개.*2개/],
    [`${WIN_IN_ONE}\nthe end\n`, "1 line of notes, the first at line 2", /1개.*2번째 줄/],
    [`id,puzzle\n1,try ${WIN_IN_ONE}\n2,try ${NO_WIN}\n`, "looks like a table", "표처럼"],
  ]) {
    await drop({ boards: text });
    await page.locator("#text").fill(text);
    for (const [sentence, otherLanguage] of [
      [english, "한국어"],
      [korean, "English"],
    ]) {
      await shows("#results .warning", sentence);
      await shows("#remarks .warning", sentence);
      await press(otherLanguage);
    }
  }
});

onPage("a dropped file can be cancelled", WIN_IN_TWO, async ({ page, drop, shows }) => {
  await page.evaluate(() => {
    document.addEventListener("drop", () => document.getElementById("cancel").click());
  });
  await drop({ boards: WIN_IN_TWO });
  await shows("#summary", "Cancelled");
});
