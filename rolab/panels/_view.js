// Draws a panel's picture with Plotly.react, in the page's theme, and reports clicks.
const LIGHT_INK = "#E6E6E6";
const CONFIG = {
  displaylogo: false,
  typesetMath: false,
  showTips: false,
  modeBarButtons: [["toImage", "resetScale2d"]],
};
const MODEBAR = { bgcolor: "rgba(0,0,0,0)", color: "#8A8A8A", activecolor: "#8A8A8A" };
const TYPING = ["focusin", "keydown", "focusout"];
const ARRAYS = {
  i1: Int8Array, u1: Uint8Array, i2: Int16Array, u2: Uint16Array,
  i4: Int32Array, u4: Uint32Array, f4: Float32Array, f8: Float64Array,
};

const isDark = () =>
  document.body.dataset.jpThemeLight === "false" || document.body.classList.contains("vscode-dark");

const linked = (model, name) =>
  model.widget_manager.get_model(model.get(name).replace("IPY_MODEL_", ""));

async function loadPlotly(model) {
  const zipped = new Blob([(await linked(model, "library")).get("zipped")]);
  const source = await new Response(zipped.stream().pipeThrough(new DecompressionStream("gzip"))).text();
  const module = { exports: {} };
  new Function("module", source)(module);
  return module.exports;
}

// A copy for plotly to keep (it writes to what it is given), with typed arrays and the theme's ink.
function prepare(part, ink, key) {
  if (part === ink) return isDark() ? LIGHT_INK : ink;
  if (part === "" && key === "text") return " "; // plotly never draws again where a text was empty
  if (part === null || typeof part !== "object") return part;
  if (Array.isArray(part)) return part.map((item) => prepare(item, ink, key));
  if (part.bdata) {
    const { buffer, byteOffset, byteLength } = part.bdata;
    const bdata = buffer.slice(byteOffset, byteOffset + byteLength);
    return part.shape ? { ...part, bdata } : new ARRAYS[part.dtype](bdata);
  }
  return Object.fromEntries(Object.entries(part).map(([key, item]) => [key, prepare(item, ink, key)]));
}

// Plotly's own click event snaps to a point; this one works anywhere between a subplot's axes.
function dataAt(plot, event) {
  const box = plot.getBoundingClientRect();
  for (const { xaxis, yaxis } of Object.values(plot._fullLayout?._plots ?? {})) {
    const across = event.clientX - box.left - xaxis._offset;
    const down = event.clientY - box.top - yaxis._offset;
    if (across >= 0 && across <= xaxis._length && down >= 0 && down <= yaxis._length)
      return { x: xaxis.p2c(across), y: yaxis.p2c(down) };
  }
}

function reportClicks(plot, model) {
  let last = {};
  plot.classList.add("rolab-clickable");
  plot.addEventListener("pointerdown", (event) => {
    const isDouble = event.timeStamp - last.timeStamp < 500 && Math.hypot(event.x - last.x, event.y - last.y) < 6;
    const point = event.button === 0 && !isDouble && dataAt(plot, event);
    last = event;
    if (point) model.send(point);
  });
}

// A slider's number is typed as it is shown, and counts on Enter or on leaving it. By itself the
// widget reads "40%" as 40, waits for Enter, and lets that key reach JupyterLab as "edit this cell".
function takeTypedNumber(event) {
  const { target: readout, type, key } = event;
  if (!readout.matches?.(".rolab-panel .widget-readout[contenteditable=true]")) return;
  if (type === "keydown" && key !== "Enter") return;
  if (type === "keydown") {
    event.preventDefault();
    event.stopPropagation();
  }
  const [before, typed] = [readout.dataset.before, readout.textContent];
  if (type !== "focusin" && typed !== before) {
    const number = Number(typed.replace("−", "-").replace("%", "").trim() || NaN);
    readout.textContent = before?.endsWith("%") ? number / 100 : number;
    readout.dispatchEvent(new Event("blur", { bubbles: true })); // the widget's cue to read it
  }
  readout.dataset.before = readout.textContent;
}

// After a reload, JupyterLab gives an output two seconds to find its widget. On a busy machine it
// can give up just as the widgets arrive. So, once they have, show again any that has no view.
function initialize({ model: { widget_manager: manager } }) {
  manager.rolabRetry ??= setTimeout(async () => {
    for (const { outputs } of manager.context?.model?.cells ?? [])
      for (let index = 0; index < outputs?.length; index++) {
        const output = outputs.get(index);
        const id = output.data["application/vnd.jupyter.widget-view+json"]?.model_id;
        if (manager.has_model(id) && !Object.keys((await manager.get_model(id)).views).length)
          output.setData({ data: output.data });
      }
  }, 2500);
}

let views = 0; // of this one panel, since each widget loads the script anew

async function render({ model, el }) {
  const feed = await linked(model, "feed");
  el.classList.add("rolab-view");
  el.innerHTML = `<div class="rolab-error" role="alert"></div>
    <div class="rolab-plot" role="img"></div>
    <div class="rolab-caption" aria-live="polite"></div>
    <div class="rolab-html"></div>
    <details class="rolab-code"><summary>Show the code</summary><pre></pre></details>`;
  const [error, plot, caption, html, code] = el.children;
  const ink = model.get("ink");
  let [waiting, width, shownHtml, last, plotly] = [false, 0, "", {}, undefined];

  async function drawFigure() {
    // Once for each page or frame, and only when a figure comes into sight.
    plotly ??= await (globalThis.rolabPlotly ??= loadPlotly(model));
    const { images, shapes, annotations, ...frame } = feed.get("frame");
    const [sent, text] = [feed.get("traces"), JSON.stringify(frame)];
    if (sent !== last.sent || text !== last.text) {
      const clicks = model.get("clickable") ? { dragmode: false } : {};
      const layout = { height: 400, modebar: MODEBAR, ...prepare(frame, ink), ...clicks, width };
      last = { sent, text, traces: prepare(sent, ink), layout };
    }
    // Given the very traces and axes that it drew, plotly redraws only the images, lines and titles.
    const layout = { ...last.layout, ...prepare({ images, shapes, annotations }, ink) };
    await plotly.react(plot, last.traces, layout, CONFIG);
  }

  async function draw() {
    waiting = false;
    const [words, frame] = [feed.get("words"), feed.get("frame")];
    if (!words) return; // the first picture is still on its way
    error.textContent = words.error;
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

  const resized = new ResizeObserver(() => {
    if (!el.clientWidth || el.clientWidth === width) return;
    width = el.clientWidth;
    drawAfresh();
  });
  const themed = new MutationObserver(drawAfresh);
  resized.observe(el);
  themed.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
  feed.on("change", drawSoon);
  for (const type of TYPING) window.addEventListener(type, takeTypedNumber, true);
  if (model.get("clickable")) reportClicks(plot, model);
  views += 1;
  drawSoon();

  return () => {
    resized.disconnect();
    themed.disconnect();
    feed.off("change", drawSoon);
    for (const type of TYPING) window.removeEventListener(type, takeTypedNumber, true);
    plotly?.purge(plot);
    if (--views === 0) model.send({ unseen: true });
  };
}

export default { initialize, render };
