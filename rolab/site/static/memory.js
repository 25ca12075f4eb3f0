// The reader's progress, in the browser's storage, and in the form of rolab-progress.json.
const PROGRESS_VERSION = 2;
const KINDS = ["guesses", "passed", "failed", "remembered"];
const STORAGE_KEY = `rolab progress ${new URL("..", STATIC).pathname}`; // one host may have several courses
const FORGETFUL = {
  blocked: "This browser does not let the page remember your work.",
  full: "This browser's storage is full, so the page cannot remember your work.",
  damaged: "The progress that this browser kept cannot be read. It is left alone, and new work is not remembered.",
};

const isTable = (value) => value?.constructor === Object;
const isTableOf = (value, isItem) => isTable(value) && Object.values(value).every(isItem);

const memory = {
  lessons: {}, // by lesson, kind and name. The kind "drafts" is the page's own.
  trouble: "",

  // Afresh each time, since another tab may have saved something.
  read() {
    if (this.trouble) return;
    let text;
    try {
      text = localStorage.getItem(STORAGE_KEY);
    } catch {
      return this.giveUp("blocked");
    }
    try {
      const { version, lessons } = JSON.parse(text ?? `{"version": 0, "lessons": {}}`);
      if (!(version <= PROGRESS_VERSION && isTableOf(lessons, (kinds) => isTableOf(kinds, isTable)))) throw Error();
      this.lessons = lessons;
    } catch {
      this.giveUp("damaged");
    }
  },

  get(lesson, kind, name) {
    return this.lessons[lesson]?.[kind]?.[name];
  },

  set(lesson, kind, name, value) {
    this.read();
    ((this.lessons[lesson] ??= {})[kind] ??= {})[name] = value;
    this.write();
    showProgress();
  },

  write() {
    try {
      if (!this.trouble) localStorage.setItem(STORAGE_KEY, asProgressFile(this.lessons));
    } catch (problem) {
      this.giveUp(problem.name === "QuotaExceededError" ? "full" : "blocked");
    }
  },

  giveUp(trouble) {
    this.trouble = trouble;
    const notice = document.querySelector(".forgetful");
    const button = (text, onclick) => make("button", { onclick }, text);
    const startAfresh = () => {
      this.trouble = "";
      notice.replaceChildren();
      this.write();
    };
    notice?.replaceChildren(
      make("p", {}, `${FORGETFUL[trouble]} All else works. Download your progress before you leave this page.`),
      button("Download my progress", downloadProgress),
      trouble === "damaged" ? button("Discard the old progress", startAfresh) : "",
      button("Close", () => notice.replaceChildren()),
    );
  },
};

const asProgressFile = (lessons) => JSON.stringify({ version: PROGRESS_VERSION, lessons }, null, 1);

// Without drafts: a file that may be handed in holds no wrong answer. Its name is not the notebooks' own file's.
function downloadProgress() {
  memory.read();
  const kept = (kinds) => Object.fromEntries(KINDS.map((kind) => [kind, kinds[kind] ?? {}]));
  const lessons = Object.fromEntries(Object.entries(memory.lessons).map(([name, kinds]) => [name, kept(kinds)]));
  const href = URL.createObjectURL(new Blob([asProgressFile(lessons)], { type: "application/json" }));
  make("a", { href, download: "rolab-site-progress.json" }).click();
}

function showProgress() {
  const count = (kind, within) => {
    const [all, done] = ["", ".done"].map((state) => every(`i[data-kind=${kind}]${state}`, within).length);
    return `${done} of ${all}`;
  };
  const tally = (within) => `Guesses made: ${count("guesses", within)}. Exercises passed: ${count("passed", within)}.`;
  for (const dots of every(".dots")) {
    for (const dot of dots.children)
      dot.classList.toggle("done", memory.get(dots.dataset.lesson, dot.dataset.kind, dot.dataset.name) !== undefined);
    dots.ariaLabel = tally(dots);
  }
  for (const line of every(".tally")) line.textContent = tally(line.closest(".map:has(.dots), main"));
}

const thisLesson = () => document.querySelector("article")?.dataset.lesson;

whenReady(() => {
  const refresh = () => (memory.read(), showProgress());
  for (const button of every("button.download")) button.onclick = downloadProgress;
  for (const type of ["storage", "pageshow"]) addEventListener(type, refresh); // another tab; the Back button
  refresh();
});
