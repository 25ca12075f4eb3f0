// The slides: fitting a panel to one, the keys, and the speaker's window.
const SLIDE_FONT = 13; // which deck.css enlarges

function evenFonts(part, key) {
  if (part === null || typeof part !== "object") return part;
  if (Array.isArray(part)) return part.map((item) => evenFonts(item, key));
  const copy = Object.fromEntries(Object.entries(part).map(([key, item]) => [key, evenFonts(item, key)]));
  if (key === "title") copy.font = { ...copy.font, size: SLIDE_FONT };
  return /font$/.test(key) ? { ...copy, size: SLIDE_FONT } : copy;
}

// The subplots that reach the top of a figure, grown to fill it.
function topRow({ traces, frame }) {
  const isTop = (ref = "y") => ref === "paper" || frame[axisKey(ref)].domain[1] === 1;
  const kept = Object.entries(frame).flatMap(([key, part]) => {
    if (Array.isArray(part)) return [[key, part.filter(({ yref }) => isTop(yref))]];
    if (!/^[xy]axis/.test(key)) return [[key, part]];
    if (!isTop(key.replace(/.axis/, "y"))) return [];
    return [[key, key[0] === "y" ? { ...part, domain: [0, 1] } : part]];
  });
  return { traces: traces.filter(({ yaxis }) => isTop(yaxis)), frame: Object.fromEntries(kept) };
}

// A slide shows a caption's first line, and gives the figure all of the room that is left.
function forASlide(panel, pictures) {
  const firstLine = ({ words }) => words.caption.split("\n")[0];
  const [plot, caption] = every(".rolab-plot, .rolab-caption", panel);
  let height;
  function measure() {
    caption.textContent = pictures().map(firstLine).reduce((a, b) => (b.length > a.length ? b : a));
    plot.style.height = 0;
    const room = panel.offsetParent.clientHeight - caption.offsetTop - caption.offsetHeight - 34;
    return Math.floor(room / getComputedStyle(plot).zoom);
  }
  return (picture) => {
    if (panel.offsetParent) height ??= measure(); // a slide that has been left has no size
    const { traces, frame } = evenFonts("topRow" in panel.dataset ? topRow(picture) : picture);
    return { traces, frame: frame && { ...frame, height }, words: { caption: firstLine(picture), html: "" } };
  };
}

// A slider keeps the arrow keys while the keyboard is on it, and a menu keeps Up and Down.
function shareKeys(row) {
  row.setAttribute("data-prevent-swipe", "");
  row.onpointerup = ({ target }) => target.matches("select") || setTimeout(() => document.activeElement.blur());
  row.onkeydown = (event) => {
    const isSideways = ["ArrowLeft", "ArrowRight"].includes(event.key);
    if (!event.key.startsWith("Page") && !(isSideways && event.target.type !== "range")) return event.stopPropagation();
    event.preventDefault();
    event.target.blur();
  };
}

// The speaker's window holds copies of this page in frames. A panel that moves in one moves in all.
function keepInStep(panels) {
  const room = parent === window ? window : parent.opener;
  const others = new Set(room === window ? [] : [room]);
  const states = new Map();
  const tell = (other, index) => other?.postMessage({ rolabPanel: index, state: states.get(index) }, "*");

  panels.forEach((panel, index) => {
    panel.addEventListener("started", () => states.has(index) && panel.follow(states.get(index)));
    panel.addEventListener("moved", ({ detail }) => {
      states.set(index, detail);
      for (const other of others) tell(other, index);
    });
  });
  addEventListener("message", ({ data: { rolabPanel: index, state }, source }) => {
    if (index === undefined || !(source === room || source.parent.opener === window)) return;
    if (!others.has(source)) for (const known of states.keys()) tell(source, known);
    others.add(source);
    if (!state) return;
    states.set(index, state);
    panels[index].follow?.(state);
    for (const other of others) if (other !== source) tell(other, index);
  });
  for (const other of others) tell(other, -1); // so that the room knows of this frame
}

Reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0,
  maxScale: 5,
  center: false,
  hash: true,
  transition: "none",
  display: "flex",
  controls: false,
  slideNumber: "c/t",
  scrollActivationWidth: null,
  plugins: [RevealNotes],
});
every(".rolab-controls").forEach(shareKeys);
keepInStep(every("[data-recording]"));
startPanels(forASlide, true);
