// The button sends the guess as the page shows it. The control's own value may be behind: a typed
// number waits for Enter, and a drag's last step waits for a busy kernel.
function render({ model, el }) {
  el.innerHTML = `<button class="jupyter-button mod-primary" style="width:180px">Commit to my guess</button>`;
  el.firstChild.addEventListener("click", () => {
    const question = el.closest(".rolab-question");
    const options = [...question.querySelectorAll("input[type=radio]")];
    const number = question.querySelector(".widget-readout")?.textContent;
    model.send({ shown: number ?? options.findIndex((option) => option.checked) });
  });
}

export default { render };
