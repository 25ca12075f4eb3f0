// The search page. Each page is listed once, at its best section.
const MOST_RESULTS = 20;
const SEARCHING = { boost: { title: 6, heading: 2 }, prefix: (word) => word.length > 3, fuzzy: 0.1, combineWith: "AND" };
// "McNemar's" finds McNemar, and "naive" finds naïve.
const words = (text) => text.normalize("NFD").replace(/\p{M}|['’]s\b/gu, "").split(/[^\p{L}\p{N}]+/u);

function excerpt(text, terms) {
  const places = terms.map((term) => text.toLowerCase().indexOf(term)).filter((place) => place >= 0);
  const start = text.lastIndexOf(" ", (places.length ? Math.min(...places) : 0) - 60) + 1;
  return `${start ? "… " : ""}${text.slice(start, start + 220)}${text.length > start + 220 ? " …" : ""}`;
}

whenReady(async () => {
  const [box, status, list] = every(".search input, main [role=status], .found");
  box.value = new URLSearchParams(location.search).get("q") ?? "";
  const [{ sections }] = await Promise.all(["sections.js", "vendor/minisearch/index.js"].map(loadScript));
  const index = new MiniSearch({ fields: ["title", "heading", "text"], tokenize: words });
  index.addAll(sections.map((section, id) => ({ ...section, id })));

  box.oninput = () => {
    const pages = Map.groupBy(index.search(box.value, SEARCHING), ({ id }) => sections[id].page);
    const items = [...pages.values()].slice(0, MOST_RESULTS).map(([{ id, terms }]) => {
      const { page, anchor, title, heading, text } = sections[id];
      const link = make("a", { href: page + anchor }, heading ? `${title} › ${heading}` : title);
      return make("li", {}, link, make("p", {}, excerpt(text, terms)));
    });
    list.replaceChildren(...items);
    status.textContent = box.value && `Pages with “${box.value}”: ${pages.size}.`;
  };
  box.oninput();
});
