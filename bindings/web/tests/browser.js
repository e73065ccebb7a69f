// Opens the built page from disk. `MARBLE_ESCAPE` is the program to compare it with. `CHROMIUM` and
// `FIREFOX` name the browsers, if they are not `chromium` and `firefox-esr` on the PATH.
// `MARBLE_ESCAPE_PAGE` names a copy of the page to open instead.

import assert from "node:assert/strict";
import { execSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

export const PAGE = process.env.MARBLE_ESCAPE_PAGE
  ? pathToFileURL(process.env.MARBLE_ESCAPE_PAGE)
  : new URL("../../../target/web/index.html", import.meta.url);
export const WIN_IN_ONE = "#####/#ROB#/#####";
export const WIN_IN_TWO = "#######/#R...B#/####O##/#######";
export const WIN_IN_17 = "######/#RB#.#/#....#/##.O##/##...#/######";
export const NO_WIN = "#####/#ORB#/#####";
/** Tilting left puts red where it can never reach the hole again. */
export const TRAP = "#########/#..R..#B#/###O#####/#########";
export const OPEN = "#######/#R....#/#.....#/#..O..#/#.....#/#....B#/#######";
export const MARKUP = "<img src=x onerror=window.injected=1>";
export const PHONE = { viewport: { width: 320, height: 600 }, hasTouch: true, isMobile: true };
export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

const ARROWS = { D: "ArrowDown", L: "ArrowLeft", R: "ArrowRight", U: "ArrowUp" };
const onPath = (name) => execSync(`command -v ${name}`).toString().trim();

const LAUNCHERS = {
  chromium: () => chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium") }),
  // This channel drives an ordinary Firefox, over WebDriver BiDi.
  firefox: () =>
    firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
      firefoxUserPrefs: {
        "network.captive-portal-service.enabled": false,
        "network.dns.disabled": true,
      },
    }),
};

const browsers = {};
after(() => Promise.all(Object.values(browsers).map(async (browser) => (await browser).close())));

/** A test that also checks that the page throws nothing, asks for nothing and runs no user's text. */
export function onPage(name, board, steps, { browser = "chromium", ...options } = {}) {
  test(name, async (context) => {
    browsers[browser] ??= LAUNCHERS[browser]();
    const page = await (await browsers[browser]).newPage({ locale: "en", ...options });
    context.after(() => page.close());
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (!/^(file|blob|data):/.test(request.url())) faults.push(request.url());
    });
    await page.goto(linkTo(board));
    await page.locator("#answer p").waitFor();
    await steps(personAt(page));
    assert.deepEqual([faults, await page.evaluate("window.injected")], [[], undefined]);
  });
}

export const linkTo = (board) => `${PAGE}#board=${encodeURIComponent(board)}`;
export const inRows = (board) => board.replaceAll("/", "\n");

export function programOutput(args, options) {
  const { error, stdout } = spawnSync(process.env.MARBLE_ESCAPE ?? "marble-escape", args, {
    maxBuffer: Infinity,
    ...options,
  });
  assert.ifError(error);
  return stdout.toString();
}

/** What a person does and sees. `shows` and `holds` wait until it is so. */
function personAt(page) {
  const button = (name) => page.getByRole("button", { name, exact: true });
  return {
    page,
    button,
    cell: (row, column) => page.locator(`[data-row="${row}"][data-column="${column}"]`),
    press: (name) => button(name).click(),
    shows: (selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor(),
    holds: (board) => page.waitForFunction((link) => location.href === link, linkTo(board)),
    text: () => page.locator("#text").inputValue(),
    async tilt(moves) {
      for (const letter of moves) await page.keyboard.press(ARROWS[letter]);
    },
    /** Over the text from `start` to `end`, or else at its end. It needs `CLIPBOARD`. */
    async paste(text, start = -1, end = start) {
      await page.locator("#text").focus();
      await page.evaluate(
        ([text, start, end]) => {
          document.activeElement.setSelectionRange(start, end);
          return navigator.clipboard.writeText(text);
        },
        [text, start, end],
      );
      await page.keyboard.press("Control+v");
    },
    /** A function that touches the screen with any number of fingers. It needs `PHONE`. */
    async fingers() {
      const screen = await page.context().newCDPSession(page);
      return (type, ...touchPoints) =>
        screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    },
    /** Takes each file's name and content. */
    drop: (files) =>
      page.evaluate(
        (files) => {
          const dataTransfer = new DataTransfer();
          for (const [name, bytes] of files) {
            dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
          }
          document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
        },
        Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
      ),
    async saved(name) {
      const [download] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
      return readFileSync(await download.path(), "utf8");
    },
  };
}
