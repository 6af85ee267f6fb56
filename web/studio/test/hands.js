// A designer's hands: the pointer and the keys, on the editor's stage and timeline.

/** Places on the stage count from its middle, in its units, and times are in milliseconds. */
export function handsOn(studio) {
  const { page } = studio;
  const middleOf = async (locator) => {
    await locator.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await locator.boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const onStage = async (x, y) => {
    const box = await page.locator('.canvas').boundingBox();
    const unit = Math.max(box.width, box.height) / 1920;
    return [box.x + box.width / 2 + x * unit, box.y + box.height / 2 + y * unit];
  };
  const ruler = studio.slider('Playhead');
  const pixelsOf = async (millis) =>
    (millis * (await ruler.boundingBox()).width) / (await ruler.getAttribute('aria-valuemax'));
  /** `meanwhile` runs before the button is let go. */
  const drag = async (from, to, meanwhile) => {
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 2 });
    await meanwhile?.();
    await page.mouse.up();
  };
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const onRuler = async (millis) => {
    const { x, y, height } = await ruler.boundingBox();
    return [x + Math.max(await pixelsOf(millis), 0.1), y + height / 2];
  };
  return {
    middleOf,
    onStage,
    onRuler,
    drag,
    press,
    click: async (x, y) => page.mouse.click(...(await onStage(x, y))),
    seek: async (millis) => page.mouse.click(...(await onRuler(millis))),
    async dragInTime(locator, millis, meanwhile) {
      const [x, y] = await middleOf(locator);
      await drag([x, y], [x + (await pixelsOf(millis)), y], meanwhile);
    },
    /** Searches the picker that is open, and takes its first answer. */
    async choose(words) {
      await page.locator('.picker input').fill(words);
      await page.locator('.picker [role=option]').first().waitFor();
      await press('Enter');
    },
    /** Types in the field that has the focus, in place of what it holds. */
    async answer(words) {
      await page.locator(':is(input, textarea):focus').fill(words);
      await press('Enter');
    },
    async set(name, value) {
      await page.getByRole('textbox', { name, exact: true }).fill(String(value));
      await press('Enter');
    },
    row: (name) => studio.layer(name).locator('.track-name'),
  };
}
