// What every page needs: making elements, loading scripts, the theme, and a keyboard for wide things.
const STATIC = new URL(".", document.currentScript.src);
const whenReady = (start) => addEventListener("DOMContentLoaded", start);
const every = (selector, within = document) => [...within.querySelectorAll(selector)];

// A child that is a string stays text.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// A page that is opened from a file may load a script, but may not fetch.
const loadScript = (name) =>
  new Promise((resolve, reject) => {
    const script = make("script", { src: new URL(name, STATIC), onload: () => resolve(script) });
    script.onerror = () => reject(new Error(`${name} did not load`));
    document.head.append(script);
  });

function switchTheme() {
  const theme = (document.documentElement.dataset.theme = isOnDark(document.body) ? "light" : "dark");
  try {
    localStorage.setItem("rolab theme", theme);
  } catch {} // then it lasts only for this page
}

try {
  document.documentElement.dataset.theme = localStorage.getItem("rolab theme") ?? "";
} catch {}

whenReady(() => {
  for (const button of every("button.theme")) button.onclick = switchTheme;
  const scrollable = new ResizeObserver((changes) => {
    for (const { target } of changes)
      if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
  });
  for (const wide of every(".text :is(pre, math[display=block], .wide)")) scrollable.observe(wide);
});
