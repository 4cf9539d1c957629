import assert from "node:assert/strict";
import { test } from "node:test";
import { figure, page, photograph, restart, viewport } from "./page.test.js";

/** Runs in the page. */
function survey() {
  const boxes = (selector) => [...document.querySelectorAll(selector)].map((element) => element.getBoundingClientRect());
  const [scene] = boxes("canvas");
  const overlaps = (box) => box.left < scene.right && box.right > scene.left && box.top < scene.bottom && box.bottom > scene.top;
  return {
    scene: scene.toJSON(),
    overScene: boxes("header, footer, #panels").filter(overlaps).length,
    overflowing: [...document.querySelectorAll("html, header, footer, #panels, aside")].filter((e) => e.scrollWidth > e.clientWidth).length,
    narrowestBar: Math.min(...boxes(".track").map(({ width }) => width)),
    tallestName: Math.max(...boxes(".port span, #controls button, #name").map(({ height }) => height)),
  };
}

test("the page fits a phone, a low window and a desktop", async (t) => {
  t.after(() => page.setViewportSize(viewport));
  await restart("Mannequin");
  for (const [width, height] of [[375, 667], [900, 400], [1240, 720]]) {
    const size = `${width}x${height}`;
    await page.setViewportSize({ width, height });
    const { top, bottom } = await figure();
    assert.ok(top > 0.03 && bottom < 0.97 && bottom - top > 0.5, `${size}: the figure spans ${top} to ${bottom} of the scene`);
    await photograph(size);

    const { scene, overScene, overflowing, narrowestBar, tallestName } = await page.evaluate(survey);
    assert.ok(scene.height > 250 && scene.bottom <= height, `${size}: the scene is ${scene.height} pixels tall`);
    assert.deepEqual({ size, overScene, overflowing }, { size, overScene: 0, overflowing: 0 });
    assert.ok(narrowestBar > 80, `${size}: a bar is ${narrowestBar} pixels wide`);
    assert.ok(tallestName < 32, `${size}: a name is ${tallestName} pixels tall`);
  }
});
