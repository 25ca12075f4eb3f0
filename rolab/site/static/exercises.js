// An exercise's box, and the worker in which Python checks it.
const INDENT = "    ";
const SIGNS = { passed: "✓", "not yet right": "✗", "not tried yet": "○" };

// Python is loaded at the first check. The only way to stop its loop is to end its worker.
const python = {
  worker: null,
  stop: null, // while it is busy

  ask(request, onStart) {
    const { numpy } = JSON.parse(document.getElementById("checking").textContent);
    const worker = (this.worker ??= new Worker(new URL("worker.js", STATIC), { type: "module" }));
    return new Promise((resolve, reject) => {
      const fail = (why) => {
        worker.terminate();
        this.worker = this.stop = null;
        reject(new Error(why));
      };
      this.stop = () => fail("Stopped. If the check seemed never to end, look for an endless loop.");
      worker.onerror = () => fail("Python could not be loaded. Check your connection, and try again.");
      worker.onmessage = ({ data: { hasStarted, verdict, problem } }) => {
        if (hasStarted) return onStart();
        if (problem) return fail(problem);
        this.stop = null;
        resolve(verdict);
      };
      worker.postMessage({ numpy, request });
    });
  },
};

// Only `code` has a meaning in it.
const withCode = (text) => text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? make("code", {}, part) : part));

function startExercise(exercise) {
  const { name } = exercise.dataset;
  const [box, check, stop, reset, verdict] = every("textarea, .check, .stop, .reset, .verdict", exercise);
  const lesson = thisLesson();

  function say(kind, ...parts) {
    verdict.dataset.status = kind;
    verdict.replaceChildren(...parts);
  }

  function showVerdict({ status, advice, example, printed }) {
    const heading = make("b", {}, `${SIGNS[status]} `, make("code", {}, name), `: ${status}. `);
    const block = (text) => make("pre", { tabIndex: 0 }, text);
    const parts = [make("p", {}, heading, ...withCode(advice)), example && block(example)];
    say(status, ...parts, ...(printed ? [make("p", {}, "Your code printed:"), block(printed)] : []));
    if (status === "passed") for (const hint of every(".hint:not(.solution)", exercise)) hint.open = true;
  }

  async function runCheck() {
    if (python.stop) return;
    memory.read();
    const { given } = JSON.parse(document.getElementById("checking").textContent);
    const answers = every(".exercise[data-live]").map((each) => [each.dataset.name, each.querySelector("textarea").value]);
    const sources = { ...given, ...Object.fromEntries(answers) };
    say("waiting", python.worker ? "Checking…" : "Loading Python. The first time, that is about 12 MB…");
    stop.hidden = false;
    const others = every(".exercise .check").filter((other) => other !== check); // there is one Python
    for (const other of others) other.disabled = true;
    try {
      const request = { lesson, exercise: name, sources, progress: memory.lessons };
      const said = await python.ask(request, () => say("waiting", "Checking…"));
      for (const change of said.save) memory.set(lesson, ...change);
      showVerdict(said);
    } catch (problem) {
      say("stopped", problem.message);
    }
    if (document.activeElement === stop) check.focus();
    stop.hidden = true;
    for (const other of others) other.disabled = false;
  }

  function fit() {
    const { scrollY } = window;
    box.style.height = "auto";
    box.style.height = `${box.scrollHeight + 24}px`; // with a line to spare
    scrollTo({ top: scrollY });
  }

  const draft = memory.get(lesson, "drafts", name);
  if (typeof draft === "string") box.value = draft;
  if (memory.get(lesson, "passed", name) !== undefined) say("passed", "✓ You have passed this one.");
  box.oninput = () => (fit(), memory.set(lesson, "drafts", name, box.value));
  check.onclick = runCheck;
  stop.onclick = () => python.stop?.();
  reset.onclick = () => (box.focus(), box.select(), type(box.defaultValue));
  takeKeys(box, runCheck);
  for (const part of every(".notice, .stub, .desk", exercise)) part.hidden = !part.matches(".desk");
  document.fonts.ready.then(fit);
  addEventListener("resize", fit);
}

// As if typed, so that Undo takes it back.
const type = (text) => document.execCommand(text ? "insertText" : "delete", false, text);

// Tab indents only once the reader is working in the box, so that it is no trap for a keyboard.
function takeKeys(box, check) {
  let isEditing = false;
  const lineStart = () => box.value.slice(0, box.selectionStart).lastIndexOf("\n") + 1;

  function indent(isBack) {
    if (!isBack && box.selectionStart === box.selectionEnd) return type(INDENT);
    const start = (box.selectionStart = lineStart());
    const lines = box.value.slice(start, box.selectionEnd);
    const moved = isBack ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
    if (moved !== lines) type(moved);
    box.selectionStart = lines.includes("\n") ? start : box.selectionEnd;
  }

  box.onblur = () => (isEditing = false);
  box.onpointerdown = () => (isEditing = true);
  box.onkeydown = (event) => {
    const { key, shiftKey } = event;
    if (!["Tab", "Shift"].includes(key)) isEditing = key !== "Escape";
    if (key === "Tab" && isEditing) indent(shiftKey);
    else if (key === "Enter" && shiftKey) check();
    else if (key === "Enter" && !event.isComposing) {
      const line = box.value.slice(lineStart(), box.selectionStart);
      type(`\n${line.match(/^ */)[0]}${line.endsWith(":") ? INDENT : ""}`);
    } else return;
    event.preventDefault();
  };
}

whenReady(() => location.protocol === "file:" || every(".exercise[data-live]").forEach(startExercise));
