// A recorded panel's controls. Each gives its `element` and its `inputs`, and `show`, which puts it
// at a place among its steps. It calls `move` with the place that the reader wants.
const CONTROLS = {
  slider({ label, texts }, move) {
    const input = make("input", { type: "range", oninput: () => move(input.valueAsNumber) });
    const readout = make("span", { ariaHidden: true, className: "readout" });
    readout.style.minWidth = `${Math.max(...texts.map((text) => text.length))}ch`;
    const show = (place, steps) => {
      Object.assign(input, { max: steps - 1, value: place, ariaValueText: texts[place] });
      readout.textContent = texts[place];
    };
    return { inputs: [input], show, element: make("label", {}, label, input, readout) };
  },

  menu({ label, texts }, move) {
    const options = texts.map((text) => new Option(text));
    const input = make("select", { onchange: () => move(input.selectedIndex) }, ...options);
    const show = (place) => (input.selectedIndex = place);
    return { inputs: [input], show, element: make("label", {}, label, input) };
  },

  box({ label }, move) {
    const input = make("input", { type: "checkbox", onchange: () => move(Number(input.checked)) });
    return { inputs: [input], show: (place) => (input.checked = place), element: make("label", {}, input, label) };
  },

  button({ label, texts }, move) {
    let now;
    const input = make("button", { onclick: () => move((now + 1) % texts.length) });
    const show = (place) => (input.textContent = `${label} (${(now = place) + 1} of ${texts.length})`);
    return { inputs: [input], show, element: input };
  },

  // Only some sets of ticks are recorded. A tick leads to the nearest set that has it.
  ticks({ label, options, sets }, move) {
    const misses = (set) => set.filter((isTicked, index) => isTicked !== inputs[index].checked).length;
    const inputs = options.map((_, index) =>
      make("input", {
        type: "checkbox",
        onchange() {
          const fitting = sets.filter((set) => set[index] === this.checked);
          move(sets.indexOf(fitting.reduce((best, set) => (misses(set) < misses(best) ? set : best))));
        },
      }),
    );
    const canChange = (index) => sets.some((set) => set[index] !== sets[0][index]);
    const boxes = inputs.flatMap((input, index) => (canChange(index) ? [make("label", {}, input, options[index])] : []));
    const show = (place) => inputs.forEach((input, index) => (input.checked = sets[place][index]));
    const limit = sets.every((set) => set.filter(Boolean).length < 2) ? "one at a time" : "only some mixes are recorded";
    const heading = `${label.replace(/:$/, "")} (${limit})`;
    return { inputs, show, element: make("div", { role: "group", ariaLabel: heading, className: "ticks" }, heading, ...boxes) };
  },
};

// A button that steps a slider round and round. Any other use of the panel pauses it.
function player(panel, slider, interval) {
  let timer;
  const button = make("button", { className: "play" }, "Play");
  function step() {
    slider.value = (slider.valueAsNumber + 1) % (Number(slider.max) + 1);
    slider.oninput();
  }
  function play(on) {
    clearInterval(timer);
    timer = on && setInterval(step, interval);
    button.textContent = on ? "Pause" : "Play";
    panel.querySelector(".rolab-caption").ariaLive = on ? "off" : "polite";
  }
  button.onclick = () => play(!timer);
  for (const type of ["pointerdown", "keydown"])
    panel.addEventListener(type, ({ target }) => target === button || play(false));
  return button;
}
