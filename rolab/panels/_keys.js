// Keys pressed in a panel or a guess are its own. The notebook would read m as "make this cell
// Markdown", x as "cut it" and Enter as "edit it". It gets only Shift+Enter, and Ctrl+S.
const BOX = ".rolab-panel, .rolab-question";
const NUMBER = ".widget-readout[contenteditable=true]";

function takeKey(event, box) {
  const { target, key } = event;
  const movesOn = key === "Enter" && event.shiftKey;
  const saves = key === "s" && (event.ctrlKey || event.metaKey);
  for (const element of [target, box])
    element.toggleAttribute("data-lm-suppress-shortcuts", !movesOn && !saves);

  if (movesOn && target !== box) {
    // A button would take it as a press, and a text box would keep it. So the box sends it.
    swallow(event);
    holdFocus(box);
    box.dispatchEvent(new KeyboardEvent("keydown", event));
  } else if (key === "Enter" && target.matches(NUMBER)) {
    swallow(event);
    finishNumber(target, box);
    beginNumber(target);
  } else if (key === "End" && target.matches(".noUi-handle")) {
    // By itself, a slider goes to the end that it had when it was made.
    const track = target.closest(".noUi-target");
    if (track.hasAttribute("disabled")) return;
    swallow(event);
    track.noUiSlider.set(track.noUiSlider.options.range.max);
  }
}

function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

// As in a text box, typing replaces the number that Tab has reached.
function beginNumber(number) {
  number.dataset.before = number.textContent;
  getSelection().selectAllChildren(number);
}

// A number is typed as it is shown, and counts on Enter or on leaving it. By itself the widget
// reads "40%" as 40, and waits for Enter. A guess is read, and checked, when it is committed.
function finishNumber(number, box) {
  const [before, typed] = [number.dataset.before, number.textContent];
  if (typed === before || box.matches(".rolab-question")) return;
  const value = Number(typed.replace("−", "-").replace("%", "").trim() || NaN);
  number.textContent = before?.endsWith("%") ? value / 100 : value;
  number.dispatchEvent(new Event("blur", { bubbles: true })); // the widget's cue to read it
}

function holdFocus(box) {
  box.tabIndex = -1;
  box.focus({ preventScroll: true });
}

// A control that is hidden or disabled drops the focus, and the next key would go astray.
function keepFocus(box) {
  box.rolabObserver ??= new MutationObserver(() => {
    const control = document.activeElement;
    const isGone = control.disabled || !control.getClientRects().length;
    if (box.contains(control) && isGone) holdFocus(box);
  });
  box.rolabObserver.observe(box, { subtree: true, attributeFilter: ["disabled", "style"] });
}

function takeFocus({ target }, box) {
  keepFocus(box);
  if (target.matches(NUMBER)) beginNumber(target);
}

function loseFocus({ target }, box) {
  box.rolabObserver?.disconnect();
  if (target.matches(NUMBER)) finishNumber(target, box);
}

// Once for a page, though each widget brings its own copy of this script.
if (!window.rolabHasKeys) {
  window.rolabHasKeys = true;
  const handlers = { keydown: takeKey, focusin: takeFocus, focusout: loseFocus };
  for (const [type, handle] of Object.entries(handlers)) {
    const inBox = (event) => {
      const box = event.target.closest?.(BOX);
      if (box) handle(event, box);
    };
    window.addEventListener(type, inBox, true);
  }
}
