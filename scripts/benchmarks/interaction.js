/* The in-page half of the interaction benchmark. Times run from the event to the end of the next frame's paint. */
(() => {
  const frame = () => new Promise((done) => requestAnimationFrame(done));
  const painted = () => frame().then(() => new Promise((done) => setTimeout(done)));
  const shown = () => new Promise((done) => document.addEventListener("tp-shown", done, { once: true }));
  const all = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const median = (numbers) => numbers.sort((a, b) => a - b)[numbers.length >> 1];

  async function settled() {
    do await painted();
    while (document.documentElement.dataset.python !== "ready");
  }

  async function reach(element) {
    element.scrollIntoView({ block: "center" });
    await painted();
    await settled();
  }

  async function timed(act) {
    const start = performance.now();
    const answered = shown();
    act();
    await answered;
    await painted();
    const taken = performance.now() - start;
    await settled();
    return taken;
  }

  function enter(field, value) {
    field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** Twenty-four edits, from places all the way down the page. Every third types a number, and the rest flip a label. */
  async function edits() {
    const times = [];
    for (let i = 0; i < 24; i++) {
      scrollTo(0, ((document.body.scrollHeight - innerHeight) * i) / 24);
      await painted();
      const flips = all('[data-table] [data-action="flip"]');
      const numbers = all('[data-table] [data-kind="number"] input');
      if (!flips.length && !numbers.length) break;
      const field = (i % 3 === 2 || !flips.length) && numbers[(i * 7) % numbers.length];
      const type = () => enter(field, Math.abs(field.value - 3));
      times.push(await timed(field ? type : () => flips[((i >> 1) * 3) % flips.length].click()));
    }
    return times;
  }

  /** Pastes rows over the table, from its first field. */
  async function paste(text) {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const event = new ClipboardEvent("paste", { bubbles: true, cancelable: true, clipboardData });
    return timed(() => document.querySelector("[data-table] tbody input").dispatchEvent(event));
  }

  /** Makes every guess, so that the figures and controls that wait for one are measured too. */
  async function guess() {
    const count = () => all(".tp-ex-guesses").length;
    for (let i = 0; i < count(); i++) {
      const button = all(".tp-ex-guesses")[i].querySelector("button");
      await reach(button);
      await timed(() => button.click());
    }
  }

  async function controls() {
    const medians = [];
    for (const control of all(".tp-control--slider, .tp-control--choice")) {
      await reach(control);
      const inputs = [...control.querySelectorAll("input")];
      const [slider] = inputs;
      const times = [];
      for (const share of [0.3, 0.9, 0.6]) {
        const slide = () => enter(slider, Number(slider.min) + share * (slider.max - slider.min));
        times.push(
          await timed(slider.type === "range" ? slide : () => inputs.find((i) => !i.checked).click()),
        );
      }
      medians.push(median(times));
    }
    return medians;
  }

  async function marking() {
    const times = [];
    for (const task of all(".tp-task")) {
      const check = task.querySelector("[data-check]:not(:disabled, [aria-disabled=true])");
      if (!check?.checkVisibility()) continue;
      await reach(check);
      times.push(await timed(() => check.click()));
    }
    return times;
  }

  /** Redraws each second while the last handle of each figure is swung to and fro. */
  async function drags() {
    const rates = [];
    for (const cell of all("[data-cell]")) {
      const handle = [...cell.querySelectorAll("[data-drag]")].at(-1);
      if (!handle?.checkVisibility()) continue;
      await reach(handle);
      const { x, y } = handle.getBoundingClientRect();
      const point = (type, across, down) =>
        new PointerEvent(type, { bubbles: true, clientX: x + across, clientY: y + down });
      let [redraws, moves, fresh, moved] = [0, 0, false, false];
      const counting = new AbortController();
      document.addEventListener("tp-shown", () => (fresh = true), counting);
      document.addEventListener("tp-assign", () => (moved = true), counting);
      handle.dispatchEvent(point("pointerdown", 0, 0));
      let [waited, before] = [0, performance.now()];
      while (waited < 700 && moves++ < 90) {
        dispatchEvent(point("pointermove", 150 * Math.sin(moves * 0.9), 90 * Math.cos(moves * 0.7)));
        await frame();
        // A move that snaps to the same value asks for nothing, so its frame is not counted.
        const now = performance.now();
        if (moved || fresh) waited += now - before;
        if (fresh) [redraws, fresh, moved] = [redraws + 1, false, false];
        before = now;
      }
      dispatchEvent(point("pointerup", 0, 0));
      counting.abort();
      if (waited) rates.push((1000 * redraws) / waited);
      await settled();
    }
    return rates;
  }

  /** Redraws each second while a slider is moved to a new value on every frame. */
  async function slide(label) {
    const control = all(".tp-control--slider").find((one) => one.textContent.includes(label));
    if (!control) return null;
    await reach(control);
    const slider = control.querySelector("input");
    const [least, values] = [Number(slider.min), slider.max - slider.min + 1];
    let [redraws, moves, fresh] = [0, 0, false];
    const counting = new AbortController();
    document.addEventListener("tp-shown", () => (fresh = true), counting);
    const start = performance.now();
    while (performance.now() - start < 2000) {
      enter(slider, least + (++moves % values));
      await frame();
      if (fresh) [redraws, fresh] = [redraws + 1, false];
    }
    const rate = (1000 * redraws) / (performance.now() - start);
    counting.abort();
    await settled();
    return rate;
  }

  window.bench = { guess, edits, paste, controls, marking, drags, slide };
})();
