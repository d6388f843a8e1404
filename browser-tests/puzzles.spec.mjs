import {
  board,
  caption,
  clickCell,
  drag,
  expect,
  fault,
  pointOf,
  press,
  test,
} from "./fixtures.mjs";

const message = (page) => page.getByRole("status");
const text = (page) => page.getByLabel("The board, as");

test("a pasted board is painted, settled and restored", async ({ page, workbench }) => {
  await page.goto(workbench);
  await text(page).fill("Input: board = [[1,2,3],[2,3,2]]");
  await expect(page.getByLabel("Rows")).toHaveValue("2");
  await press(page, "Paint");
  await press(page, "Colour 4");
  await drag(page, 3, [1, 0], [1, 2]);
  await expect(text(page)).toHaveValue("1 2 3\n4 4 4");
  await expect(page).toHaveURL(/4\+4\+4/);
  await page.reload();
  await expect(page.getByLabel("Rows")).toHaveValue("2");
  await press(page, "Settle");
  await expect(caption(page)).toHaveText("Settled in 1 round, clearing 3 pieces.");
});

test("a fault stands beside its cause, and the text stays", async ({ page, workbench }) => {
  await page.goto(workbench);
  await text(page).fill("1 2\n3 <b>");
  await expect(fault(page)).toContainText('Line 2, column 3: "<b>" is not a cell');
  await expect(text(page)).toHaveAttribute("aria-invalid", "true");
  await page.getByRole("link", { name: "Zuma" }).click();
  await page.getByLabel("Hand", { exact: true }).fill("R7");
  await expect(page.getByLabel("Hand", { exact: true })).toHaveAttribute("aria-invalid", "true");
  await page.goBack();
  await expect(text(page)).toHaveValue("1 2\n3 <b>");
});

test("Zuma is played by hand, with undo and hints", async ({ page, workbench }) => {
  await page.goto(`${workbench}#zuma?row=RRBBR&hand=BR`);
  await press(page, "Ball R");
  await clickCell(page, 7, 0, 0.5);
  await expect(caption(page)).toContainText("the gap closes");
  await press(page, "Hint");
  await expect(message(page)).toContainText("Impossible after your 1 move");
  await press(page, "Undo");
  await expect(caption(page)).toHaveText("The start.");
  await press(page, "Hint");
  await expect(message(page)).toContainText("Next: B into gap");
  await board(page).focus();
  for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(message(page)).toHaveText("Cleared in 1 shot.");
  await expect(page).toHaveURL(/%22B%22/);
  await page.reload();
  await expect(message(page)).toHaveText("Cleared in 1 shot.");
});

for (const view of ["zuma", "swap"]) {
  test(`a generated ${view} puzzle is solved at its par`, async ({ page, workbench }) => {
    await page.goto(`${workbench}#${view}`);
    await expect(caption(page)).toHaveText("The start.");
    await page.getByLabel("Par").fill("3");
    await press(page, "Generate");
    await expect(message(page)).toContainText("A new puzzle: par 3");
    await page.getByLabel("Speed").selectOption("8");
    await press(page, "Show the solution");
    await expect(message(page)).toContainText("Par 3: it is proved");
    await expect(caption(page)).toHaveText(/^(Shot|Move) 3.* clear/);
  });
}

test("swaps are made by dragging and by keyboard, under the chosen rules", async ({
  page,
  workbench,
}) => {
  await page.goto(`${workbench}#swap?text=BAB/ABA`);
  await expect(caption(page)).toHaveText("The start.");
  await drag(page, 3, [0, 0], [0, 1]);
  await expect(fault(page)).toHaveText("The swap clears nothing.");
  for (const key of [" ", "ArrowDown"]) await page.keyboard.press(key);
  await expect(message(page)).toHaveText("Cleared in 1 swap.");
  await page.getByLabel("Up-down swaps").uncheck();
  await expect(caption(page)).toHaveText("The start.");
  await press(page, "Hint");
  await expect(message(page)).toContainText("Impossible");
});

test.describe("on a phone, in the dark", () => {
  test.use({ viewport: { width: 360, height: 700 }, hasTouch: true, colorScheme: "dark" });

  test("every view fits, and taps swap", async ({ page, workbench }) => {
    for (const view of ["settle", "zuma", "level", "swap?text=BAB/ABA"]) {
      await page.goto(`${workbench}#${view}`);
      await expect(caption(page)).not.toBeEmpty();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
    for (const row of [0, 1]) await page.touchscreen.tap(...(await pointOf(page, 3, row, 1)));
    await expect(message(page)).toHaveText("Cleared in 1 swap.");
    await expect(page.locator("body")).toHaveCSS("background-color", "rgb(17, 19, 31)");
    await press(page, "Switch between light and dark");
    await expect(page.locator("body")).toHaveCSS("background-color", "rgb(239, 241, 248)");
  });
});
