// Plays recorded panels and guesses on a page with no kernel. It follows rolab/panels/_picture.js.
const STATIC = new URL(".", document.currentScript.src);
// A slide is read from afar, and a phone has no pointer to hover with.
const IS_SLIDE = document.documentElement.classList.contains("rolab-deck");
const IS_STILL = IS_SLIDE || matchMedia("(max-width: 720px)").matches;
const SLIDE_FONT = 13; // which deck.css enlarges

// A page that is opened from a file may load a script, but may not fetch.
const loadScript = (name) =>
  new Promise((resolve, reject) => {
    const script = make("script", { src: new URL(name, STATIC), onload: () => resolve(script) });
    script.onerror = () => reject(new Error(`${name} did not load`));
    document.head.append(script);
  });

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

async function loadRecording(name) {
  const { recording: text } = await loadScript(`recordings/${name}`);
  const recording = await unzip(Uint8Array.from(atob(text), (c) => c.charCodeAt(0))).json();
  const built = []; // a shared part stays one object, which tells the view that it has not changed
  recording.whole = function whole(part) {
    if (part === null || typeof part !== "object") return part;
    if (Array.isArray(part)) return part.map(whole);
    if ("#" in part) return (built[part["#"]] ??= whole(recording.parts[part["#"]]));
    return Object.fromEntries(Object.entries(part).map(([key, item]) => [key, whole(item)]));
  };
  return recording;
}

// Each gives the element that takes the input, and `show`, which puts it at a place among its steps.
const CONTROLS = {
  slider({ label, texts }, move) {
    const input = make("input", { type: "range", oninput: () => move(input.valueAsNumber) });
    const readout = make("span", { ariaHidden: true });
    readout.style.minWidth = `${Math.max(...texts.map((text) => text.length))}ch`;
    const show = (place, steps) => {
      Object.assign(input, { max: steps - 1, value: place, ariaValueText: texts[place] });
      readout.textContent = texts[place];
    };
    return { input, show, element: make("label", {}, label, input, readout) };
  },
  menu({ label, texts }, move) {
    const options = texts.map((text) => new Option(text));
    const input = make("select", { onchange: () => move(input.selectedIndex) }, ...options);
    const show = (place) => (input.selectedIndex = place);
    return { input, show, element: make("label", {}, label, input) };
  },
  box({ label }, move) {
    const input = make("input", { type: "checkbox", onchange: () => move(Number(input.checked)) });
    return { input, show: (place) => (input.checked = place), element: make("label", {}, input, label) };
  },
  button({ label, texts }, move) {
    let now;
    const input = make("button", { onclick: () => move((now + 1) % texts.length) });
    const show = (place) => (input.textContent = `${label} (${(now = place) + 1} of ${texts.length})`);
    return { input, show, element: input };
  },
};

// A button that steps a slider round and round. Any other use of the panel pauses it.
function player(panel, slider, interval) {
  let timer;
  const button = make("button", { textContent: "Play" });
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

function evenFonts(part, key) {
  if (part === null || typeof part !== "object") return part;
  if (Array.isArray(part)) return part.map((item) => evenFonts(item, key));
  const copy = Object.fromEntries(Object.entries(part).map(([key, item]) => [key, evenFonts(item, key)]));
  if (key === "title") copy.font = { ...copy.font, size: SLIDE_FONT };
  return /font$/.test(key) ? { ...copy, size: SLIDE_FONT } : copy;
}

// The subplots that reach the top of a figure, grown to fill it.
function topRow({ traces, frame }) {
  const isTop = (ref = "y") => frame[`yaxis${parseInt(ref.slice(1)) || ""}`].domain[1] === 1;
  const kept = Object.entries(frame).flatMap(([key, part]) => {
    if (Array.isArray(part)) return [[key, part.filter(({ yref }) => isTop(yref))]];
    if (!/^[xy]axis/.test(key)) return [[key, part]];
    if (!isTop(key.replace("axis", ""))) return [];
    return [[key, key[0] === "y" ? { ...part, domain: [0, 1] } : part]];
  });
  return { traces: traces.filter(({ yaxis }) => isTop(yaxis)), frame: Object.fromEntries(kept) };
}

// A slide shows a caption's first line, and gives the figure all of the room that is left.
function forSlides(panel, all) {
  const firstLine = ({ words }) => words.caption.split("\n")[0];
  const [plot, caption] = panel.querySelectorAll(".rolab-plot, .rolab-caption");
  caption.textContent = all.map(firstLine).reduce((a, b) => (b.length > a.length ? b : a));
  const room = panel.offsetParent.clientHeight - caption.offsetTop - caption.offsetHeight - 12;
  const height = Math.floor(room / getComputedStyle(plot).zoom);
  return (picture) => {
    const { traces, frame } = evenFonts(panel.dataset.topRow ? topRow(picture) : picture);
    return { traces, frame: { ...frame, height }, words: { caption: firstLine(picture), html: "" } };
  };
}

async function startPanel(panel) {
  const { controls, pictures, results, work, ink, whole } = await loadRecording(panel.dataset.recording);
  const wished = controls.map(({ start, texts }) =>
    texts.includes(panel.dataset.start) ? texts.indexOf(panel.dataset.start) : start,
  );
  const [row, el] = [panel.querySelector(".rolab-controls"), panel.querySelector(".rolab-view")];
  const indexOf = (places) => places.reduce((sum, place, i) => sum * controls[i].texts.length + place, 0);
  let [picture, fitted] = [undefined, (same) => same];

  function show(from) {
    // Where a slider ends depends on the other controls, and its first step is always there.
    const lowest = wished.map((place, i) => (controls[i].ends ? 0 : place));
    const { steps, disabled } = whole(pictures[indexOf(lowest)]);
    const places = wished.map((place, i) => Math.min(place, steps[i] - 1));
    picture = whole(from[indexOf(places)]);
    knobs.forEach((knob, i) => {
      knob.show(places[i], steps[i]);
      knob.input.disabled = disabled[i];
    });
    view.drawSoon();
  }

  const view = showPictures(el, { get: (name) => fitted(picture)[name] }, {
    ink,
    loadPlotly: async () => (await loadScript("plotly.min.js")) && Plotly,
    config: { displayModeBar: false, staticPlot: IS_STILL },
    look: { dragmode: false },
  });
  const knobs = controls.map((control, i) =>
    CONTROLS[control.kind](control, (place) => {
      wished[i] = place;
      show(pictures);
    }),
  );
  controls.forEach(({ interval }, i) => {
    if (interval) row.append(player(panel, knobs[i].input, interval));
    row.append(knobs[i].element);
  });
  if (results) row.append(make("button", { onclick: () => show(results) }, `${work} (stored)`));
  show(pictures);
  if (IS_SLIDE) fitted = forSlides(panel, [...pictures, ...(results ?? [])].filter(Boolean).map(whole));
  if (panel.closest(".rolab-plays") && !matchMedia("(prefers-reduced-motion)").matches)
    row.querySelector("button").click();
}

const inView = new IntersectionObserver((entries) => {
  for (const { target: panel } of entries.filter((entry) => entry.isIntersecting)) {
    inView.unobserve(panel);
    startPanel(panel).catch((problem) =>
      panel.append(make("p", { className: "rolab-error" }, `This panel did not start: ${problem.message}.`)),
    );
  }
});

addEventListener("DOMContentLoaded", () => {
  for (const panel of document.querySelectorAll("[data-recording]")) inView.observe(panel);
  for (const question of document.querySelectorAll("form.rolab-question"))
    question.onsubmit = (event) => {
      event.preventDefault();
      const [fields, answer] = question.children;
      [fields.disabled, answer.hidden] = [true, false];
      answer.focus();
    };
  // Sphinx leaves the level off the side bar's headings.
  for (const heading of document.querySelectorAll("p[role=heading]")) heading.setAttribute("aria-level", 2);
  // So that a keyboard can scroll what is too wide.
  for (const wide of document.querySelectorAll("article :is(pre, math[display=block], .table-wrapper, .output)"))
    if (wide.scrollWidth > wide.clientWidth) wide.tabIndex = 0;
});
