// Predict, then see. What would give the answer away is covered until the guess is made or skipped.
function startGuess(form) {
  const { name, right } = form.dataset;
  const [fields, reveal] = every("fieldset, .rolab-reveal", form);
  const number = form.querySelector("input[type=number]");
  const results = every("[data-after]").filter((result) => result.dataset.after === name);

  function uncover() {
    for (const result of results) {
      result.querySelector(".veil")?.remove();
      result.classList.remove("covered");
    }
  }

  function show(guess) {
    const unit = number?.dataset.unit ?? "";
    const said = number ? `${guess}${unit === "%" ? "" : " "}${unit}` : form.querySelector(":checked + span").textContent;
    reveal.querySelector(".said").textContent = guess === (number ? Number(right) : right) ? `${said} ✓` : said;
    [fields.disabled, reveal.hidden] = [true, false];
    uncover();
  }

  function showSaved() {
    const saved = memory.get(thisLesson(), "guesses", name);
    const isOption = every("[type=radio]", form).some(({ value }) => value === saved);
    if (!(number ? typeof saved === "number" : isOption)) return false;
    form.elements.guess.value = saved;
    show(saved);
    return true;
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    memory.read(); // a guess is final, even if another tab made it
    if (!showSaved()) {
      const guess = number ? number.valueAsNumber : form.elements.guess.value;
      memory.set(thisLesson(), "guesses", name, guess);
      show(guess);
    }
    reveal.focus();
  };

  for (const result of results) {
    function skip() {
      uncover();
      result.tabIndex = -1;
      result.focus();
    }
    const link = make("a", { href: `#${form.id}` }, "the guess above");
    const veil = [make("p", {}, "This could give away ", link, "."), make("button", { onclick: skip }, "Skip the guess")];
    result.classList.add("covered");
    result.prepend(make("div", { className: "veil" }, ...veil));
  }

  showSaved();
}

whenReady(() => every("form.guess").forEach(startGuess));
