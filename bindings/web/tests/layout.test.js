// How the page looks and feels, above all on a small phone.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import axe from "axe-core";
import { linkTo, onPage, PAGE, PHONE, TRAP, WIN_IN_17, WIN_IN_TWO } from "./browser.js";

const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top > -1 && bottom < innerHeight + 1;
  });

test("the page is at most 700 KB", () => assert.ok(statSync(PAGE).size <= 700_000));

for (const [colorScheme, locale, width] of [
  ["light", "en", 1280],
  ["dark", "ko", 320],
]) {
  onPage(
    `it is accessible and fits: ${colorScheme}, ${locale}, ${width} pixels`,
    WIN_IN_TWO,
    async ({ page, drop }) => {
      await drop({ boards: `9\n${WIN_IN_17}\n#/#/#`, empty: "" });
      await page.locator("#results table").waitFor();
      await page.evaluate(axe.source);
      const steps = [
        () => page.click("#hint").then(() => page.hover(".hinted")),
        () => page.click("#forward", { clickCount: 2 }),
        () => page.click("#hide").then(() => page.click("[value=draw]")),
        () => page.fill("#text", `#/#/#\n${WIN_IN_17}`),
      ];
      for (const step of steps) {
        await step();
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

onPage("the hinted arrow keeps its colours under the mouse", WIN_IN_TWO, async (person) => {
  const arrow = person.button("Tilt right");
  const background = () => arrow.evaluate((button) => getComputedStyle(button).backgroundColor);
  await person.press("Hint");
  const hinted = await background();
  await arrow.hover();
  assert.equal(await background(), hinted);
});

onPage(
  "on a phone, the solution plays in sight",
  WIN_IN_TWO,
  async ({ page, button }) => {
    await page.locator("#record").selectOption({ index: 1 });
    assert.ok(await isInSight(page.locator("#stage")));
    await page.locator("#watch").evaluate((watch) => watch.scrollIntoView());
    assert.ok(!(await isInSight(page.locator("#stage"))));
    await button("Play solution").tap();
    assert.ok(await isInSight(page.locator("#stage")));
    assert.ok(await isInSight(button("Pause")));
  },
  PHONE,
);

onPage(
  "on a phone, Undo and the playback stay in sight through a solution",
  WIN_IN_TWO,
  async ({ page, button }) => {
    await page.locator("#record").selectOption({ index: 1 });
    await page.locator("#forward").evaluate((forward) => forward.scrollIntoView());
    for (const step of ["One tilt forward", "One tilt forward", "One tilt back"]) {
      await button(step).tap();
      for (const part of ["#undo", "#stage", "#playback"]) {
        assert.ok(await isInSight(page.locator(part)), part);
      }
    }
  },
  { ...PHONE, viewport: { width: 360, height: 640 } },
);

onPage("nothing covers a board that is won", WIN_IN_TWO, async ({ page, shows, tilt }) => {
  await tilt("RD");
  await shows("#game", "Won");
  assert.equal((await page.locator("#stage").innerText()).replace(/\s/g, ""), "RB");
});

onPage(
  "on a phone, damage is explained right below the text box",
  WIN_IN_TWO,
  async ({ page }) => {
    await page.locator("#text").fill("#####/#RxB#/#####");
    const box = await page.locator("#text").boundingBox();
    const message = await page.getByText("is not a cell").boundingBox();
    assert.ok(Math.abs(message.y - (box.y + box.height)) < 16);
  },
  PHONE,
);

for (const locale of ["en", "ko"]) {
  onPage(
    `on a phone, the buttons stay where they are: ${locale}`,
    TRAP,
    async ({ page, shows, tilt }) => {
      const layout = () =>
        page.evaluate(() => [
          document.getElementById("hint").offsetTop,
          document.getElementById("game").scrollHeight,
        ]);
      const atStart = await layout();
      await tilt("LL");
      assert.deepEqual(await layout(), atStart);
      await page.goto(linkTo("#########/#R.....B#/#######O#/#########"));
      await page.locator("#game:not(.bad)").waitFor();
      await tilt("LR".repeat(40));
      await shows("#game", /80.*LRLR/);
      assert.deepEqual(await layout(), atStart);
    },
    { ...PHONE, locale },
  );
}

onPage(
  "on a phone, the tap after a quick swipe counts",
  WIN_IN_TWO,
  async ({ page, button, fingers, shows }) => {
    await page.evaluate(() => {
      document.addEventListener("touchmove", (event) => {
        window.mayFling = !event.defaultPrevented;
      });
    });
    const { x, y } = await page.locator("#stage").boundingBox();
    const touch = await fingers();
    await touch("touchStart", { x: x + 20, y: y + 40 });
    for (const right of [80, 140, 200]) await touch("touchMove", { x: x + right, y: y + 40 });
    await touch("touchEnd");
    await button("Tilt down").tap();
    await shows("#game", "Won in 2 tilts");
    // On a busy machine the swipe is too slow for a fling, so its cause is checked too.
    assert.equal(await page.evaluate("window.mayFling"), false);
  },
  PHONE,
);
