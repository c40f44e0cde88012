// Every word must occur somewhere. Substrings count, so Chinese needs no segmenting.
(() => {
  const query = document.getElementById("query");
  const results = document.getElementById("results");
  const fold = (text) => text.normalize("NFKC").toLowerCase().replace(/[\s_-]+/g, "");
  const entries = window.searchIndex.map(([href, title, where, text]) => ({
    href, title, where, foldedTitle: fold(title), folded: fold(title + text),
  }));

  const add = (parent, tag, text, properties) =>
    parent.appendChild(Object.assign(document.createElement(tag), { textContent: text }, properties));

  const search = () => {
    const words = query.value.split(/\s+/).map(fold).filter(Boolean);
    const inTitle = (entry) => words.every((word) => entry.foldedTitle.includes(word));
    const found = words.length ? entries.filter((entry) => words.every((word) => entry.folded.includes(word))) : [];
    results.replaceChildren();
    for (const entry of found.sort((a, b) => inTitle(b) - inTitle(a)).slice(0, 40)) {
      const row = add(results, "li", "");
      add(row, "a", entry.title, { href: entry.href });
      add(row, "div", entry.where, { className: "small soft" });
    }
    if (words.length && !found.length) add(results, "li", results.dataset.none, { className: "soft" });
  };

  query.addEventListener("input", search);
  search();
})();
