// Plays a recorded panel on a page with no kernel. It follows rolab/panels/_picture.js.
const CAN_HOVER = matchMedia("(hover: hover)").matches;

async function loadRecording(name) {
  const { recording: text, replay } = await loadScript(`runs/${name}`);
  const recording = await unzip(Uint8Array.from(atob(text), (c) => c.charCodeAt(0))).json();
  const built = []; // a shared part stays one object, which tells the view that it has not changed
  function whole(part) {
    if (part === null || typeof part !== "object") return part;
    if (Array.isArray(part)) return part.map(whole);
    if ("#" in part) return (built[part["#"]] ??= whole(recording.parts[part["#"]]));
    return Object.fromEntries(Object.entries(part).map(([key, item]) => [key, whole(item)]));
  }
  return { ...recording, replay, whole };
}

// Each gives the picture at the places that the reader has wished for, and where the controls then are.
function stored({ controls, pictures, results, whole }, wished, isResult) {
  const indexOf = (places) => places.reduce((sum, place, i) => sum * controls[i].texts.length + place, 0);
  // Where a slider ends depends on the other controls, and its first step is always there.
  const lowest = wished.map((place, i) => (controls[i].ends ? 0 : place));
  const { steps, disabled } = whole(pictures[indexOf(lowest)]);
  const places = wished.map((place, i) => Math.min(place, steps[i] - 1));
  const at = (i, place) => JSON.stringify((results ?? pictures)[indexOf(places.with(i, place))]);
  const drawsNothingNew = ({ kind }, i) => kind === "button" && at(i, 0) === at(i, 1) && at(i, 0) === at(i, steps[i] - 1);
  const picture = whole((isResult ? results : pictures)[indexOf(places)]);
  return { picture, places, steps, disabled: controls.map((control, i) => disabled[i] || drawsNothingNew(control, i)) };
}

function replayed({ controls, values, replay }, places) {
  const lesson = thisLesson();
  const state = (replay.state ??= new Map()); // a slide remembers only while it is open
  const remembered = {
    get: (name) => (lesson ? memory.get(lesson, "remembered", name) : state.get(name)),
    set: (name, value) => (lesson ? memory.set(lesson, "remembered", name, value) : state.set(name, value)),
  };
  const picture = replay(Object.fromEntries(controls.map(({ name }, i) => [name, values[name][places[i]]])), remembered);
  const disabled = controls.map(({ name }) => picture.disabled?.includes(name));
  return { picture, places, steps: controls.map(({ texts }) => texts.length), disabled };
}

// `fitting(plot, pictures)` gives a function that fits a picture to the room that it has.
async function startPanel(panel, fitting, isStill) {
  const plotly = (globalThis.rolabPlotly ??= loadScript("plotly.min.js").then(() => Plotly));
  const [recording] = await Promise.all([loadRecording(panel.dataset.recording), plotly]);
  const { controls, results, work, ink } = recording;
  const [row, el] = every(".rolab-controls, .rolab-view", panel);
  const { fontFamily } = getComputedStyle(panel);
  await document.fonts.ready; // or plotly would measure the text in another font
  let wished = controls.map(({ start, texts }) =>
    texts.includes(panel.dataset.start) ? texts.indexOf(panel.dataset.start) : start,
  );
  let [picture, fitted] = [undefined, (same) => same];

  function show(isResult) {
    const now = (recording.replay ? replayed : stored)(recording, wished, isResult);
    picture = now.picture;
    knobs.forEach((knob, i) => {
      knob.show(now.places[i], now.steps[i]);
      for (const input of knob.inputs) input.disabled = now.disabled[i];
    });
    view.drawSoon();
  }

  function move(isResult) {
    show(isResult);
    panel.dispatchEvent(new CustomEvent("moved", { detail: { wished, isResult } }));
  }

  const view = showPictures(el, { get: (name) => fitted(picture)[name] }, {
    ink,
    config: { displayModeBar: false, staticPlot: isStill },
    look: { dragmode: false, font: { family: fontFamily } },
  });
  const knobs = controls.map((control, i) =>
    CONTROLS[control.kind](control, (place) => {
      wished[i] = place;
      move(false);
    }),
  );
  controls.forEach(({ interval }, i) => {
    if (interval) row.append(player(panel, knobs[i].inputs[0], interval));
    row.append(knobs[i].element);
  });
  if (results) row.append(make("button", { className: "main", onclick: () => move(true) }, `${work} (stored)`));
  show(false);
  const all = () => [...(recording.pictures ?? []), ...(results ?? [])].filter(Boolean).map(recording.whole);
  fitted = fitting(panel, () => [picture, ...all()]);
  panel.follow = (other) => ((wished = other.wished), show(other.isResult));
  panel.dispatchEvent(new Event("started"));
  if (panel.closest(".rolab-plays") && !matchMedia("(prefers-reduced-motion)").matches)
    row.querySelector(".play")?.click();
}

// Each is loaded only when it comes into view.
function startPanels(fitting, isStill) {
  const inView = new IntersectionObserver((entries) => {
    for (const { target: panel } of entries.filter((entry) => entry.isIntersecting)) {
      inView.unobserve(panel);
      startPanel(panel, fitting, isStill).catch((problem) =>
        panel.append(make("p", { className: "rolab-error" }, `This panel did not start: ${problem.message}.`)),
      );
    }
  }, { rootMargin: "200px" });
  for (const panel of every("[data-recording]")) inView.observe(panel);
}

whenReady(() => document.querySelector(".reveal") || startPanels(forThePage, !CAN_HOVER));
