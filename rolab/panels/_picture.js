// Draws a panel's picture with Plotly.react, in the page's theme: in a notebook, and on the site.
const LIGHT_INK = "#E6E6E6";
const CONFIG = {
  displaylogo: false,
  typesetMath: false,
  showTips: false,
  modeBarButtons: [["toImage", "resetScale2d"]],
};
const MODEBAR = { bgcolor: "rgba(0,0,0,0)", color: "#8A8A8A", activecolor: "#8A8A8A" };
const ARRAYS = {
  i1: Int8Array, u1: Uint8Array, i2: Int16Array, u2: Uint16Array,
  i4: Int32Array, u4: Uint32Array, f4: Float32Array, f8: Float64Array,
};

// From 0 to 1, for these CSS colours painted one over another.
function lightness(colours) {
  const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  for (const colour of colours) {
    pixel.fillStyle = colour;
    pixel.fillRect(0, 0, 1, 1);
  }
  const [red, green, blue] = pixel.getImageData(0, 0, 1, 1).data;
  return (0.3 * red + 0.59 * green + 0.11 * blue) / 255;
}

// By what is really behind it, since an editor may paint white behind a widget in a dark theme.
function isOnDark(element) {
  const layers = [];
  for (let node = element; node; node = node.parentElement ?? node.getRootNode().host)
    layers.unshift(getComputedStyle(node).backgroundColor);
  // A clear frame shows a page that it cannot see. Its own text is coloured to suit that page.
  const beyond = lightness([getComputedStyle(document.body).color]) > 0.5 ? "black" : "white";
  return lightness([beyond, ...layers]) < 0.5;
}

const unzip = (bytes) =>
  new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));

// A copy for plotly to keep (it writes to what it is given), with typed arrays and the theme's ink.
function prepare(part, ink, key) {
  if (part === ink.sent) return ink.shown;
  if (part === "" && key === "text") return " "; // plotly never draws again where a text was empty
  if (part === null || typeof part !== "object") return part;
  if (Array.isArray(part)) return part.map((item) => prepare(item, ink, key));
  if (part.bdata?.buffer) {
    const { buffer, byteOffset, byteLength } = part.bdata;
    const bdata = buffer.slice(byteOffset, byteOffset + byteLength);
    return part.shape ? { ...part, bdata } : new ARRAYS[part.dtype](bdata);
  }
  return Object.fromEntries(Object.entries(part).map(([key, item]) => [key, prepare(item, ink, key)]));
}

// `feed.get` gives the "traces", the "frame" and the "words". Call `drawSoon` when they change.
function showPictures(el, feed, { ink: sentInk, loadPlotly, look, config }) {
  el.classList.add("rolab-view");
  el.innerHTML = `<div class="rolab-error" role="alert"></div>
    <div class="rolab-plot" role="img"></div>
    <div class="rolab-caption" aria-live="polite"></div>
    <div class="rolab-html"></div>
    <details class="rolab-code"><summary>Show the code</summary><pre></pre></details>`;
  const [error, plot, caption, html, code] = el.children;
  let [waiting, width, shownHtml, last, plotly] = [false, 0, "", {}, undefined];
  const ink = { sent: sentInk, shown: sentInk };

  async function drawFigure() {
    // Once for each page or frame, and only when a figure comes into sight.
    plotly ??= await (globalThis.rolabPlotly ??= loadPlotly());
    const { images, shapes, annotations, ...frame } = feed.get("frame");
    const [sent, text] = [feed.get("traces"), JSON.stringify(frame)];
    if (sent !== last.sent || text !== last.text) {
      const layout = { height: 400, modebar: MODEBAR, ...prepare(frame, ink), ...look, width };
      last = { sent, text, traces: prepare(sent, ink), layout };
    }
    // Given the very traces and axes that it drew, plotly redraws only the images, lines and titles.
    const layout = { ...last.layout, ...prepare({ images, shapes, annotations }, ink) };
    await plotly.react(plot, last.traces, layout, { ...CONFIG, ...config });
  }

  async function draw() {
    waiting = false;
    const [words, frame] = [feed.get("words"), feed.get("frame")];
    if (!words) return; // the first picture is still on its way
    error.textContent = words.error ?? "";
    caption.textContent = plot.ariaLabel = words.caption;
    if (words.html !== shownHtml) html.innerHTML = shownHtml = words.html;
    code.hidden = !words.code;
    code.lastChild.textContent = words.code;
    plot.hidden = !frame;
    if (frame) {
      plot.style.height = `${frame.height ?? 400}px`;
      if (!width) return; // coming into sight brings us back
      await drawFigure().catch((problem) => {
        error.textContent = `The figure could not be drawn: ${problem.message}`;
      });
    }
    el.dataset.drawn = Number(el.dataset.drawn ?? 0) + 1;
  }

  // However many changes have piled up, only the latest is drawn.
  function drawSoon() {
    if (!waiting) setTimeout(draw);
    waiting = true;
  }

  function drawAfresh() {
    last = {};
    drawSoon();
  }

  function followTheme() {
    if (!el.isConnected) return;
    const isDark = isOnDark(el);
    el.closest(".rolab-panel")?.classList.toggle("rolab-dark", isDark);
    const wanted = isDark ? LIGHT_INK : ink.sent;
    if (wanted === ink.shown) return;
    ink.shown = wanted;
    drawAfresh();
  }

  const resized = new ResizeObserver(() => {
    followTheme();
    if (!plot.clientWidth || plot.clientWidth === width) return;
    width = plot.clientWidth;
    drawAfresh();
  });
  const themed = new MutationObserver(followTheme);
  const scheme = matchMedia("(prefers-color-scheme: dark)");
  for (const part of [el, plot]) resized.observe(part); // the plot may be hidden
  for (const root of [document.documentElement, document.body]) themed.observe(root, { attributes: true });
  scheme.addEventListener("change", followTheme);
  drawSoon();

  function close() {
    resized.disconnect();
    themed.disconnect();
    scheme.removeEventListener("change", followTheme);
    plotly?.purge(plot);
  }
  return { plot, drawSoon, close };
}
