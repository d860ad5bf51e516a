// The page's style and script. No text of the user's is ever part of either.
#include "report/markup.hpp"

namespace plyx::detail {

const std::string_view report_style = R"css(
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --ink: #1c2330; --faint: #5d6778;
  --line: #d5dae2; --link: #1456b8; --rule: #e4edfc; --token: #e3f5e6; --alarm: #c0281c;
  --mono: ui-monospace, "DejaVu Sans Mono", monospace }
@media (prefers-color-scheme: dark) {
  :root { --page: #14171c; --card: #1d222a; --ink: #e3e7ee; --faint: #9aa4b5; --line: #39414e;
    --link: #8ab8ff; --rule: #24344f; --token: #21402a; --alarm: #ff8a7d } }
* { box-sizing: border-box }
html { scroll-padding-top: 4rem }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.45 system-ui, sans-serif;
  overflow-wrap: anywhere }
a { color: var(--link); text-decoration: none }
a:hover { text-decoration: underline }
small, summary, figcaption, th, .links, .empty { color: var(--faint); font-weight: normal }
code, pre, .tree, svg { font: 13px/1.5 var(--mono) }
header { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; align-items: center;
  gap: .3rem 1.2rem; padding: .5rem 1rem; background: var(--card); border-bottom: 1px solid var(--line) }
h1 { margin: 0; font-size: 1.1rem }
nav { display: flex; flex-wrap: wrap; gap: 0 1rem; margin-right: auto }
input { flex: 0 1 16rem; min-width: 0; padding: .3rem .6rem; font: inherit; color: inherit;
  background: var(--page); border: 1px solid var(--line); border-radius: 6px }
main { max-width: 72rem; margin: auto; padding: 0 1rem 2rem }
h2 { margin: 1rem 0 .5rem; font-size: 1.2rem }
h3 { margin: 0 0 .3rem; font-size: 1rem }
h3 code { font-size: 14px; font-weight: bold }
article { margin: .6rem 0; padding: .7rem .9rem; background: var(--card); border-radius: 8px;
  border: 1px solid var(--line); content-visibility: auto; contain-intrinsic-size: auto 9rem }
article p, article ul, pre, figure { margin: .3rem 0 }
article:target { outline: 2px solid var(--link) }
ul { padding-left: 1.2rem }
pre { white-space: pre-wrap }
summary { cursor: pointer; font-size: 13px }
output { margin-left: 1rem; font-weight: bold }
.conflict { border-left: 4px solid var(--alarm) }
.mark { color: var(--alarm); font-weight: bold }
.links { font-size: 13px }
.links a { margin-right: .4rem; font-family: var(--mono) }
.wide { overflow-x: auto }
.pair { display: flex; flex-wrap: wrap; gap: 0 2.5rem }
figure { max-width: 100% }
.tree { display: inline-grid; gap: 2px 4px; margin: .3rem 0; white-space: nowrap; text-align: center }
.node { padding: 0 .4rem; background: var(--rule); border-radius: 4px }
.leaf { display: flex; flex-direction: column; align-items: center; padding: 0 .3rem }
.leaf::before { content: ""; flex: 1 0 6px; border-left: 1px solid var(--faint) }
.leaf.mark::before { border: 0 }
svg { display: block }
path, rect { fill: none; stroke: var(--faint); stroke-width: 1.3 }
rect { fill: var(--token) }
a rect { fill: var(--rule) }
text { fill: var(--ink); white-space: pre }
table { border-collapse: collapse; overflow-wrap: normal }
td, th { padding: .15rem 1.2rem .15rem 0; text-align: left; vertical-align: baseline }
td { border-top: 1px solid var(--line) }
td code { white-space: pre-wrap }
@media (max-width: 48rem) {
  html { scroll-padding-top: 7.5rem }
  main { padding: 0 .5rem 2rem }
  input { flex: 1 0 100% } }
)css";

const std::string_view report_script = R"js(
const search = document.getElementById("search");
let entries, runs;

// An article is found by its own words, and not by those of its links to others.
function filter() {
  entries ??= [...document.querySelectorAll("article")].map(article => ({
    article,
    text: [...article.querySelectorAll("h3, pre, li, td, .tree span")]
      .map(part => part.textContent).join(" ").toLowerCase(),
  }));
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const {article, text} of entries) article.hidden = !words.every(word => text.includes(word));
  for (const section of document.querySelectorAll("section"))
    section.hidden = !section.querySelector("article:not([hidden])");
  const count = entries.filter(entry => !entry.article.hidden).length;
  document.getElementById("found").value = words.length ? `${count} found` : "";
}

search.addEventListener("input", () => { filter(); scrollTo(0, 0); });

document.addEventListener("keydown", event => {
  if (event.key !== "/" || event.target === search) return;
  event.preventDefault();
  search.focus();
});

// A link to something that the search hides ends the search.
document.addEventListener("click", event => {
  const id = event.target.closest("a")?.getAttribute("href").slice(1);
  if (!id || !document.getElementById(id).hidden) return;
  search.value = "";
  filter();
});

document.addEventListener("toggle", ({target}) => {
  if (!target.dataset.runs) return;
  runs ??= document.getElementById("runs").textContent.split("\n");
  target.insertAdjacentHTML("beforeend", target.dataset.runs.split(" ").map(id => runs[id]).join(""));
  delete target.dataset.runs;
}, true);
)js";

}  // namespace plyx::detail
