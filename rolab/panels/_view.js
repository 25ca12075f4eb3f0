// A panel's view as a widget, after _picture.js. It reports clicks.
const widgetNamed = (model, name) => model.widget_manager.get_model(name.replace("IPY_MODEL_", ""));
const linked = (model, trait) => widgetNamed(model, model.get(trait));

async function plotlyFrom(model) {
  const source = await unzip((await linked(model, "library")).get("zipped")).text();
  const module = { exports: {} };
  new Function("module", "exports", "define", source)(module, module.exports); // not the page's define
  return module.exports;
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
  // A frame of its own makes only the widgets that it is asked for, and a link has no view.
  for (const link of model.get("links")) widgetNamed(model, link);
  const { plot, drawSoon, close } = showPictures(el, feed, {
    ink: model.get("ink"),
    loadPlotly: () => plotlyFrom(model),
    look: model.get("clickable") ? { dragmode: false } : {},
  });
  const answer = () => model.send({ seen: true });
  feed.on("change", drawSoon);
  feed.on("msg:custom", answer);
  if (model.get("clickable")) reportClicks(plot, model);
  views += 1;

  return () => {
    close();
    feed.off("change", drawSoon);
    feed.off("msg:custom", answer);
    if (--views === 0) model.send({ seen: false });
  };
}

export default { initialize, render };
