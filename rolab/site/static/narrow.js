// A figure on a narrow page: its plots one above another, with its long texts on several lines.
// One that would lose its sense that way keeps its width, and scrolls.
const NARROW = 480; // pixels
const LETTER = 6.6; // about the width of one, in pixels
const LINE = 18;
const MANY = 25; // names, along an axis or beside points
const LEGEND_AT_THE_FOOT = { orientation: "h", x: 0, xanchor: "left", xref: "container", y: 0, yanchor: "bottom", yref: "container" };

function forThePage(panel) {
  const view = panel.querySelector(".rolab-view");
  let [last, width] = [{}, view.clientWidth];
  new ResizeObserver(() => (width = view.clientWidth || width)).observe(view);
  return (picture) => {
    if (!picture.frame || (picture === last.picture && width === last.width)) return last.fitted ?? picture;
    const how = width < NARROW ? howToNarrow(picture) : "";
    if (how !== panel.dataset.narrow) {
      panel.dataset.narrow = how;
      view.tabIndex = how === "scrolls" ? 0 : -1;
    }
    const fit = { stacked, alone: stacked, grid: smallGrid, framed: filling }[how];
    const fitted = fit ? { ...picture, traces: smallLabels(picture.traces), frame: fit(picture, width) } : picture;
    last = { picture, width, fitted };
    return fitted;
  };
}

const namesIn = (values) => (Array.isArray(values) ? values.filter((value) => typeof value === "string") : []);
const axisKey = (ref) => `${ref[0]}axis${parseInt(ref.slice(1)) || ""}`;

const span = ({ range: [low, high] = [0, 1] }) => Math.abs(high - low);

function howToNarrow({ traces, frame }) {
  const plots = plotsOf(frame);
  const sharesRows = new Set(plots.map(({ y }) => y)).size < plots.length;
  const labels = traces.flatMap(({ mode, text }) => (mode?.includes("text") ? namesIn(text) : []));
  const hasManyColumns = [frame.xaxis?.ticktext, ...traces.map(({ x }) => x)].some((x) => namesIn(x).length > MANY);
  const rows = frame.yaxis?.ticktext ?? [];
  const isATable = Math.max(labels.length, rows.length) > MANY || (sharesRows && rows.length);
  if (hasManyColumns || isATable) return "scrolls";
  if (sharesRows) return "framed"; // such as by curves along a plot's edges
  const count = (edge) => new Set(plots.map((plot) => plot[edge].toFixed(2))).size;
  const canDropAxes = count("top") > 1 || frame.xaxis?.visible === false;
  if (canDropAxes && count("left") > 1 && plots.every(({ y }) => frame[y].scaleanchor)) return "grid";
  return plots.length > 1 ? "stacked" : "alone";
}

// The same traces must give the same array, or the view would draw them again.
const withSmallLabels = new WeakMap();
function smallLabels(traces) {
  const small = (trace) => (trace.mode?.includes("text") ? { ...trace, textfont: { ...trace.textfont, size: 11 } } : trace);
  if (!withSmallLabels.has(traces)) withSmallLabels.set(traces, traces.map(small));
  return withSmallLabels.get(traces);
}

// Square pictures in rows and columns are there to be compared. They stay so, without their axes.
function smallGrid({ traces, frame: wide }, width) {
  const plots = plotsOf(wide);
  const columns = new Set(plots.map(({ left }) => left.toFixed(2))).size;
  const [side, rows, gap] = [width / columns, plots.length / columns, 2 * LINE + 6];
  const inner = rows * (side + gap) - gap;
  const frame = { ...wide, legend: LEGEND_AT_THE_FOOT };
  plots.forEach(({ x, y }, index) => {
    const [column, top] = [index % columns, 1 - (Math.floor(index / columns) * (side + gap)) / inner];
    frame[x] = { ...wide[x], visible: false, domain: [(column + 0.02) / columns, (column + 0.98) / columns] };
    frame[y] = { ...wide[y], visible: false, domain: [Math.max(0, top - side / inner), top] };
  });
  frame.annotations = wide.annotations?.map((note) => ({ ...note, text: wrapped(note.text, side), font: { size: 12 } }));
  frame.margin = { l: 0, r: 0, t: gap, b: 6 + legendHeight(traces, wide, width), autoexpand: false };
  return { ...frame, height: gap + inner + frame.margin.b };
}

// Plots that share their axes keep their places, and spread over the whole width.
function filling({ frame: wide }, width) {
  const plots = plotsOf(wide);
  const [left, right] = [plots[0].left, plots.at(-1).right];
  const frame = { ...wide, legend: LEGEND_AT_THE_FOOT, height: width + 50, margin: { ...wide.margin, l: 45, r: 16, t: 8, b: 84 } };
  for (const { x } of plots) frame[x] = { ...wide[x], domain: wide[x].domain.map((at) => (at - left) / (right - left)) };
  for (const key of Object.keys(wide).filter((key) => /^[xy]axis/.test(key)))
    frame[key] = { ...frame[key], ...titled(wide[key], width) };
  return frame;
}

function wrapped(text, pixels) {
  const piece = new RegExp(`\\S.{0,${Math.floor(pixels / LETTER) - 1}}(?:(?=\\s|$)|-)|\\S+`, "g");
  const lines = (line) => (line.includes("<") ? [line] : (line.match(piece) ?? [""]));
  return String(text).split("<br>").flatMap(lines).join("<br>");
}

const heightOf = (text) => (text ? LINE * text.split("<br>").length : 0);

// Each plot's pair of axes, and its place on the paper, in reading order.
function plotsOf(frame) {
  const xs = Object.keys(frame).filter((key) => /^xaxis\d*$/.test(key) && !frame[key].overlaying);
  const plots = (xs.length ? xs : ["xaxis"]).map((x) => {
    const y = axisKey(/^y/.test(frame[x]?.anchor) ? frame[x].anchor : "y");
    const [[left, right], [bottom, top]] = [x, y].map((key) => frame[key]?.domain ?? [0, 1]);
    return { x, y, left, right, bottom, top };
  });
  return plots.sort((a, b) => b.top.toFixed(2) - a.top.toFixed(2) || a.left - b.left);
}

// A note that is placed on the paper goes with the plot that it lies in.
function onItsPlot(note, plots) {
  if (note.xref !== "paper" || note.yref !== "paper") return note;
  const holds = ({ left, right, bottom, top }) => left <= note.x && note.x <= right && bottom <= note.y && note.y <= top;
  const { x, y, left, right, bottom, top } = plots.find(holds) ?? plots[0];
  const [xref, yref] = [x, y].map((key) => `${key.replace("axis", "")} domain`);
  return { ...note, xref, yref, x: (note.x - left) / (right - left), y: (note.y - bottom) / (top - bottom) };
}

function legendHeight(traces, frame, width) {
  const listed = traces.filter(({ showlegend, name }) => name && (showlegend ?? traces.length > 1));
  if (frame.showlegend === false || !listed.length) return 0;
  const widest = Math.max(...listed.map(({ name }) => String(name).length)) * LETTER + 50;
  return 8 + 21 * Math.ceil(listed.length / Math.max(1, Math.floor(width / widest)));
}

function titled({ title }, pixels) {
  return title?.text ? { title: { ...title, text: wrapped(title.text, pixels * 0.92), font: { size: 13 } } } : {};
}

function stacked({ traces, frame: wide }, width) {
  const frame = { ...wide };
  const plots = plotsOf(wide);
  const inner = (wide.height ?? 400) - (wide.margin?.t ?? 40) - (wide.margin?.b ?? 45);
  frame.annotations = (wide.annotations ?? [])
    .map((note) => onItsPlot(note, plots))
    .map((note) => ({ ...note, text: wrapped(note.text, /domain/.test(note.xref) ? width - 70 : width / 2) }))
    .map((note) => (note.ax ? { ...note, ax: note.ax / 3 } : note)); // the length of its arrow

  // In pixels from the top: for each plot its title, the plot itself, and its axis.
  let down = 0;
  const spans = plots.map((plot) => {
    const [x, y] = [wide[plot.x] ?? {}, wide[plot.y] ?? {}];
    const borrowsNames = (y.showticklabels === false || y.visible === false) && !y.scaleanchor && plots.length > 1 && wide.yaxis.ticktext;
    const { ticktext, tickvals } = (borrowsNames && wide.yaxis) || y;
    const names = ticktext?.map((text) => wrapped(text, width * 0.42));
    const rows = names ? names.length * Math.max(...names.map(heightOf)) * 0.9 : 0;
    const own = Math.min(Math.max((plot.top - plot.bottom) * inner, 130), 260);
    const height = Math.max(rows, y.scaleanchor ? Math.min(((width - 80) * span(y)) / span(x), 250) : own);
    frame[plot.x] = { ...x, ...titled(x, width - (names ? 150 : 70)), domain: [0, 1], automargin: false };
    frame[plot.y] = { ...y, ...titled(y, height + 30), automargin: "left+right" };
    if (names) Object.assign(frame[plot.y], { ticktext: names, tickvals });
    if (borrowsNames) Object.assign(frame[plot.y], { showticklabels: true, visible: true });

    const isAbove = ({ xref, yref, y }) => y >= 1 && /domain|paper/.test(yref) && axisKey(xref ?? "x") === plot.x;
    const top = down + 10 + Math.max(x.side === "top" ? LINE : 0, ...frame.annotations.filter(isAbove).map(({ text }) => heightOf(text)));
    const isCrowded = ({ x, xaxis = "x" }) => axisKey(xaxis) === plot.x && namesIn(x).join(" ").length * LETTER > width - 70;
    down = top + height + (traces.some(isCrowded) ? 70 : 28) + heightOf(frame[plot.x].title?.text);
    return [top, top + height];
  });

  const [first, last] = [spans[0][0], spans.at(-1)[1]];
  plots.forEach(({ y }, i) => (frame[y].domain = spans[i].map((at) => (last - at) / (last - first)).reverse()));
  const title = wide.title?.text && wrapped(wide.title.text, width * 0.85);
  const above = title ? heightOf(title) + 14 : 0;
  const below = down - last + legendHeight(traces, wide, width);
  const hasLabelsOutside = traces.some(({ text, orientation }) => text && orientation === "h");
  return {
    ...frame,
    ...(title && { title: { ...wide.title, text: title, y: 1, yanchor: "top", pad: { t: 16 } } }),
    legend: { ...wide.legend, ...LEGEND_AT_THE_FOOT },
    margin: { l: 45, r: hasLabelsOutside ? 40 : 16, t: above + first, b: below },
    height: above + last + below,
  };
}
