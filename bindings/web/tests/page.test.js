// The built page, opened from disk in Chromium. `MARBLE_ESCAPE` is the program to compare it with,
// and `CHROMIUM` the browser if that is not `chromium` on the PATH.

import assert from "node:assert/strict";
import { execFileSync, execSync, spawnSync } from "node:child_process";
import {
  appendFileSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";

const PAGE = new URL("../../../target/web/index.html", import.meta.url);
const PROGRAM = process.env.MARBLE_ESCAPE ?? "marble-escape";
const WIN_IN_TWO = "#######/#R...B#/####O##/#######";
const WIN_IN_17 = "######/#RB#.#/#....#/##.O##/##...#/######";
const MARKUP = "<img src=x onerror=window.injected=1>";

const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
const browser = await chromium.launch({ executablePath });
const folder = mkdtempSync(join(tmpdir(), "page-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Also checks that the page throws nothing, asks for nothing and runs no user's text. */
function onPage(name, board, steps, options = {}) {
  test(name, async () => {
    const page = await browser.newPage({ locale: "en", ...options });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "request",
      (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()),
    );
    await page.goto(`${PAGE}#board=${encodeURIComponent(board)}`);
    await page.locator("#answer p").waitFor();
    const shows = (selector, text) =>
      page.locator(selector).filter({ hasText: text }).waitFor({ state: "attached" });
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    const holds = (line) =>
      page.waitForFunction((hash) => location.hash === hash, `#board=${encodeURIComponent(line)}`);
    await steps({ page, shows, press, holds });
    assert.deepEqual([faults, await page.evaluate("window.injected")], [[], undefined]);
    await page.close();
  });
}

async function saved(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return readFileSync(await download.path(), "utf8");
}

test("the page is at most 600 KB", () => assert.ok(statSync(PAGE).size <= 600_000));

onPage(
  "the answer is given for both limits, and the address holds the board",
  WIN_IN_17,
  async ({ page, shows, holds }) => {
    await shows("#answer", /10 tilts -1 No limit 17 [DLRU]{17}$/);
    await page
      .locator("#text")
      .fill("// notes\nb = ['#######', '#r...b#', '####0##', '#######']\n\n#####/#ROB#/#####");
    await holds(WIN_IN_TWO);
    await page.locator("#place").fill("2");
    await holds("#####/#ROB#/#####");
    await page.reload();
    await shows("#answer", /No limit 1 R$/);
  },
);

onPage(
  "damage is explained, marked, and stays text",
  `3 5\n#####\n#RXB# ${MARKUP}\n#####`,
  async ({ page, shows, press }) => {
    await shows("#answer", "Line 3, column 3: 'X' is not a cell");
    assert.equal(await page.locator("mark").textContent(), "X");
    await press("한국어");
    await shows("#answer", "3번째 줄 3번째 글자: 쓸 수 없는 문자");
    await page.reload();
    await shows("h1", "구슬 탈출");
  },
);

onPage(
  "it is played by keys, buttons and swipes, with undo and hints",
  "########/#R..O.B#/#.######/########",
  async ({ page, shows, press }) => {
    await page.keyboard.press("ArrowLeft");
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
    await shows("#game", "Won in 1 tilt, the fewest");
  },
);

onPage(
  "a tilt that makes it unwinnable is pointed out",
  "#########/#..R..#B#/###O#####/#########",
  async ({ page, shows }) => {
    await page.getByRole("button", { name: "Tilt left" }).click();
    await shows("#game", "can no longer be won");
  },
);

onPage(
  "the solution is stepped through, played, copied and saved",
  WIN_IN_TWO,
  async ({ page, shows, press }) => {
    await press("One tilt forward");
    await page.getByRole("gridcell", { name: "Red, row 2, column 5" }).waitFor();
    await press("One tilt back");
    await page.getByRole("gridcell", { name: "Red, row 2, column 2" }).waitFor();
    await press("Play solution");
    await shows("#game", "Won in 2 tilts");
    await press("Copy board");
    await shows("#copied", "Copied");
    assert.equal(
      await page.evaluate("navigator.clipboard.readText()"),
      "4 7\n#######\n#R...B#\n####O##\n#######\n",
    );
    assert.equal(
      await saved(page, () => press("Save SVG")),
      execFileSync(PROGRAM, ["show", "--svg", "-"], { input: WIN_IN_TWO }).toString(),
    );
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

onPage("a board is drawn by pointer and by keys", WIN_IN_TWO, async ({ page, shows, holds }) => {
  const cell = (row, column) => page.locator(`[data-row="${row}"][data-column="${column}"]`);
  await page.getByText("Draw", { exact: true }).click();
  await cell(2, 1).dragTo(cell(2, 2));
  await holds("#######/#R...B#/#..#O##/#######");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Space");
  await holds("#######/#R#..B#/#..#O##/#######");
  await cell(0, 0).click();
  await shows("#drawn", "cannot go there");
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
  await page.locator("#undraw").click();
  await holds("#######/#R###B#/#..#O##/#######");
});

onPage(
  "random boards have their difficulty, and records their length",
  WIN_IN_TWO,
  async ({ page, shows, press }) => {
    await page.locator("#difficulty").selectOption({ label: "25 to 40 tilts" });
    await press("Random board");
    await shows("#answer", /No limit (2[5-9]|3\d|40) /);
    await page.locator("#record").selectOption({ index: 1 });
    await shows("#answer", "No limit 113 ");
  },
);

onPage(
  "a file gets the answers that the program gives",
  WIN_IN_TWO,
  async ({ page, shows, press }) => {
    const file = join(folder, `${MARKUP}.txt`);
    execFileSync(PROGRAM, ["generate", "-n", "100000", "--size", "any", "--seed", "1", "-o", file]);
    appendFileSync(file, "#####/#R.B#/#####\n");
    await page.locator("#file").setInputFiles(file);
    for (const limit of ["10", "none"]) {
      await page.locator("#unlimited").setChecked(limit === "none");
      await shows("#summary", `${MARKUP}.txt: 100,001 boards, 1 damaged`);
      await shows("#results li", "Board 100,001.");
      const expected = spawnSync(PROGRAM, [
        "--engine",
        "bitboard",
        "--max-tilts",
        limit,
        file,
      ]).stdout.toString();
      assert.ok((await saved(page, () => press("Download answers"))) === expected);
    }
    writeFileSync(join(folder, "packed"), Buffer.from([0x1f, 0x8b, 8, 0]));
    await page.locator("#file").setInputFiles(join(folder, "packed"));
    await shows("#summary", "unpack it first");
  },
);

onPage("a dropped file can be cancelled", WIN_IN_TWO, async ({ page, shows }) => {
  await page.evaluate((board) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([board], "boards.txt"));
    document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    document.getElementById("cancel").click();
  }, WIN_IN_TWO);
  await shows("#summary", "Cancelled");
});

for (const [colorScheme, locale, width] of [
  ["light", "en", 1280],
  ["dark", "ko", 320],
]) {
  onPage(
    `it is accessible and fits: ${colorScheme}, ${locale}, ${width} pixels`,
    WIN_IN_17,
    async ({ page }) => {
      await page.locator("#file").setInputFiles({
        name: "boards",
        mimeType: "text/plain",
        buffer: Buffer.from(`${WIN_IN_TWO}\n#/#/#`),
      });
      await page.locator("#results table").waitFor();
      await page.evaluate(axe.source);
      for (const mode of ["play", "draw"]) {
        await page.locator(`input[value="${mode}"] + span`).click();
        const { violations } = await page.evaluate("axe.run()");
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
          [],
        );
        assert.ok((await page.evaluate("document.documentElement.scrollWidth")) <= width);
      }
      assert.equal(await page.evaluate("getComputedStyle(red).transitionProperty"), "none");
    },
    { colorScheme, locale, viewport: { width, height: 800 }, reducedMotion: "reduce" },
  );
}
