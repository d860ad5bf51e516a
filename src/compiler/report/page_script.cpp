// The page's script. No text of the user's is ever part of it.
#include "compiler/report/page.hpp"

namespace plyx::detail {

const std::string_view report_script = R"js(
const byId = id => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const [search, results, more] = ["search", "results", "more"].map(byId);
const header = document.querySelector("header");
const articles = all("article");

// The search. The articles that it finds move into `results`, best first, and move back when it ends.

const hitsAtOnce = 100;
let entries, hits = [], shown = [], finder;

// An article is found by its own words, and not by its places or its lists of links.
const partsOf = article => all("h3, pre, li, td, .tree, text", article);
function textNodes(part) {
  const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT), nodes = [];
  while (walker.nextNode())
    if (!walker.currentNode.parentNode.closest(".place")) nodes.push(walker.currentNode);
  return nodes;
}
const textOf = nodes => nodes.map(node => node.data).join("");

// A word that starts or ends with a letter is whole where no other letter adjoins it.
function patternOf(word, whole) {
  const letter = "[\\p{L}\\p{N}_]", is = character => whole && RegExp(letter, "u").test(character);
  return (is(word[0]) ? `(?<!${letter})` : "") + word.replace(/[\\^$.*+?()[\]{}|\/]/g, "\\$&") +
    (is(word.at(-1)) ? `(?!${letter})` : "");
}

// Hits are ranked in this order: the name itself, the name in another case, whole words, those in another case, parts.
const partial = 4;
function rankedHits(words) {
  entries ??= articles.map(article => ({
    article,
    names: [article.dataset.name ?? []].flat().flatMap(name => [name, name.replace(/^'(.+)'$/, "$1")]),
    text: partsOf(article).map(part => textOf(textNodes(part))).join("\n"),
  }));
  const name = words.join(" ").replace(/^state (?=\d+$)/i, "");
  const [exact, whole, inPart] = [[true, "u"], [true, "iu"], [false, "iu"]].map(([isWhole, flags]) => {
    const patterns = words.map(word => RegExp(patternOf(word, isWhole), flags));
    return entry => patterns.every(pattern => pattern.test(entry.text));
  });
  const tests = [
    entry => entry.names.includes(name),
    entry => entry.names.some(own => own.toLowerCase() === name.toLowerCase()),
    exact, whole, inPart];
  return entries.filter(inPart)
    .map(entry => ({article: entry.article, rank: tests.findIndex(test => test(entry))}))
    .sort((a, b) => a.rank - b.rank);
}

// Wraps each match in the article. A match may run over several text nodes, and each gets a wrapper.
// It makes no Range: a document updates all its Ranges at each change until they are collected.
function mark(article, pattern) {
  for (const part of partsOf(article)) {
    const nodes = textNodes(part), matches = [...textOf(nodes).matchAll(pattern)];
    let start = 0, next = 0;
    for (const node of nodes) {
      const end = start + node.length, pieces = [];
      let copied = 0;
      for (; next < matches.length && matches[next].index < end; ++next) {
        const from = matches[next].index, to = from + matches[next][0].length;
        const wrapper = document.createElementNS(part.namespaceURI, part.matches("text") ? "tspan" : "mark");
        wrapper.classList.add("hit");
        wrapper.textContent = node.data.slice(Math.max(from - start, 0), to - start);
        pieces.push(node.data.slice(copied, Math.max(from - start, 0)), wrapper);
        copied = to - start;
        if (to > end) break;
      }
      start = end;
      if (!pieces.length) continue;
      node.parentNode.closest("span[hidden]")?.previousSibling.click();
      node.parentNode.closest("details:not(.source)")?.setAttribute("open", "");
      node.replaceWith(...[...pieces, node.data.slice(copied)].filter(Boolean));
    }
  }
}

function showHits(count) {
  for (const {article, rank} of hits.slice(shown.length, count)) {
    if (rank === partial && shown.length && hits[shown.length - 1].rank < partial)
      results.insertAdjacentHTML("beforeend", "<h2>Only as part of a word</h2>");
    const home = new Comment();
    article.replaceWith(home);
    results.append(article);
    watchWides(all(".wide", article));
    shown.push({article, home});
    mark(article, finder(rank < partial));
  }
  more.hidden = shown.length === hits.length;
}

let query = "";
function setQuery(text) {
  query = text.trim();
  for (const {article, home} of shown.splice(0)) {
    for (const hit of all(".hit", article)) hit.replaceWith(...hit.childNodes);
    article.normalize();
    home.replaceWith(article);
    watchWides(all(".wide", article));
  }
  results.replaceChildren();
  const words = query.split(/\s+/).filter(Boolean);
  hits = query ? rankedHits(words) : [];
  finder = whole => RegExp(words.map(word => patternOf(word, whole)).join("|"), "giu");
  document.body.classList.toggle("searching", query !== "");
  const parts = hits.filter(hit => hit.rank === partial).length, wholes = hits.length - parts;
  byId("found").value = !query ? ""
    : parts && wholes ? `${wholes} found, and ${parts} as part of a word` : `${hits.length} found`;
  showHits(hitsAtOnce);
}

// The history. Articles are laid out only near the screen, so a distance from the top of the page
// means little. A view is kept as an article and its distance from the top of the screen. The view
// of a search also holds the view from before it, to which the end of the search returns.

let beforeSearch = null;
const focusable = "a, summary, button";
function currentView() {
  const visible = query ? shown.map(hit => hit.article) : articles;
  let low = 0;
  for (let high = visible.length - 1; low < high;) {
    const middle = (low + high) >> 1;
    if (visible[middle].getBoundingClientRect().bottom > header.offsetHeight) high = middle;
    else low = middle + 1;
  }
  const active = document.activeElement, holder = active.closest("article");
  return {
    query, count: shown.length, beforeSearch: query ? beforeSearch : null, lefts: [...lefts],
    top: scrollY > 0 && visible.length ? [visible[low].id, visible[low].getBoundingClientRect().top] : null,
    focus: holder && [holder.id, all(focusable, holder).indexOf(active)],
  };
}

let placings = 0;
// Scrolls an element to `top`. Its neighbours get their true heights only over the next few frames,
// so this repeats, until the reader scrolls or another placing starts.
function place(element, top) {
  const mine = ++placings;
  const adjust = frames => {
    if (mine !== placings) return;
    scrollBy(0, element.getBoundingClientRect().top - top);
    if (frames) requestAnimationFrame(() => adjust(frames - 1));
  };
  adjust(4);
}

function focusOn(element) {
  if (!element.matches(focusable)) element.tabIndex = -1;
  element.focus({preventScroll: true});
}

function showView(view) {
  if (view.query !== query) setQuery(view.query);
  search.value = view.query;
  showHits(view.count);
  for (const [index, left] of view.lefts ?? []) {
    lefts.set(index, left);
    watchWides([wides[index]]);
  }
  place(view.top ? byId(view.top[0]) : document.body, view.top?.[1] ?? 0);
}

function restoreFocus(view, otherwise) {
  const holder = view?.focus ? byId(view.focus[0]) : view?.top ? byId(view.top[0]) : otherwise;
  if (holder) focusOn(all(focusable, holder)[view?.focus?.[1]] ?? holder);
}

const linked = () => location.hash ? byId(location.hash.slice(1)) : null;
function arrive(view) {
  document.querySelector(".current")?.classList.remove("current");
  const target = linked();
  if (target?.matches("article")) target.classList.add("current");
  showView(view ?? {query: "", count: 0, top: target && [target.id, header.offsetHeight + 8]});
  restoreFocus(view, target);
  beforeSearch = view?.beforeSearch ?? null;
}

let saving;
function saveView() {
  clearTimeout(saving);
  history.replaceState(currentView(), "");
}
function saveViewSoon() {
  clearTimeout(saving);
  saving = setTimeout(saveView, 200);
}

history.scrollRestoration = "manual";
addEventListener("scroll", saveViewSoon);
addEventListener("popstate", event => arrive(event.state));
for (const type of ["wheel", "touchstart", "keydown"]) addEventListener(type, () => ++placings);

document.addEventListener("click", event => {
  const link = event.target.closest("a"), rest = event.target.closest(".rest");
  if (rest) [rest.hidden, rest.nextSibling.hidden] = [true, false];
  if (event.target === more) {
    const next = hits[shown.length].article;
    showHits(shown.length + 10 * hitsAtOnce);
    focusOn(next);
  }
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  focusOn(link);
  saveView();
  history.pushState(null, "", link.getAttribute("href"));
  arrive();
});

function onInput() {
  if (search.value.trim() === query) return;
  if (!query) beforeSearch = currentView();
  setQuery(search.value);
  if (!query && beforeSearch) showView(beforeSearch);
  else place(document.body, 0);
  saveViewSoon();
}
search.addEventListener("input", onInput);

document.addEventListener("keydown", event => {
  if (event.key === "Escape" && (query || event.target === search)) {
    event.preventDefault();
    const view = query ? beforeSearch : currentView();
    search.value = "";
    onInput();
    search.blur();
    restoreFocus(view);
  } else if (event.target === search) {
    if (event.key === "Enter" && shown.length) focusOn(shown[0].article);
  } else if (event.key === "/" && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    search.focus({preventScroll: true});
    search.select();
  }
});

let runs;
document.addEventListener("toggle", ({target}) => {
  if (!target.dataset.runs) return;
  runs ??= byId("runs").textContent.split("\n");
  target.insertAdjacentHTML("beforeend", target.dataset.runs.split(" ").map(id => runs[id]).join(""));
  delete target.dataset.runs;
}, true);

// A diagram or a table that is wider than the screen scrolls sideways. It opens where the reader
// left it, or else at its conflict, and it fades at an edge where it goes on.

const wides = all(".wide");
const lefts = new Map();  // how far each has been scrolled, by its index in `wides`
const moved = new Set();  // those that lost their scroll position, and have yet to get it back
wides.forEach((wide, index) => wide.dataset.index = index);

function showEdges(wide) {
  wide.classList.toggle("more-left", wide.scrollLeft > 1);
  wide.classList.toggle("more-right", wide.scrollWidth - wide.clientWidth - wide.scrollLeft > 1);
}
const sizes = new ResizeObserver(changes => {
  for (const {target} of changes) {
    if (target === header) {
      document.body.style.setProperty("--header", `${header.offsetHeight}px`);
    } else if (target.clientWidth) {
      const left = lefts.get(+target.dataset.index);
      const dot = target.querySelector(".leaf.mark")?.getBoundingClientRect();
      if (left !== undefined) target.scrollLeft = left;
      else if (dot) target.scrollLeft += dot.left - target.getBoundingClientRect().left - target.clientWidth / 2;
      moved.delete(target);
      showEdges(target);
    }
  }
});
// An element that is moved forgets how far it was scrolled, so it is watched anew.
function watchWides(some) {
  for (const wide of some) {
    moved.add(wide);
    sizes.unobserve(wide);
    sizes.observe(wide);
  }
}
watchWides(wides);
sizes.observe(header);
document.addEventListener("scroll", ({target}) => {
  if (!target.matches?.(".wide") || moved.has(target)) return;
  lefts.set(+target.dataset.index, target.scrollLeft);
  showEdges(target);
  saveViewSoon();
}, true);

if (history.state || location.hash) arrive(history.state);
)js";

}  // namespace plyx::detail
