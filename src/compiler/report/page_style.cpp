// The page's style. No text of the user's is ever part of it.
#include "compiler/report/page.hpp"

namespace plyx::detail {

const std::string_view report_style = R"css(
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --ink: #1c2330; --faint: #5d6778;
  --line: #d5dae2; --link: #1456b8; --rule: #e4edfc; --token: #e3f5e6; --alarm: #c0281c;
  --lost: #fde7e4; --hit: #ffe680;
  --mono: ui-monospace, "DejaVu Sans Mono", monospace }
@media (prefers-color-scheme: dark) {
  :root { --page: #14171c; --card: #1d222a; --ink: #e3e7ee; --faint: #9aa4b5; --line: #39414e;
    --link: #8ab8ff; --rule: #24344f; --token: #21402a; --alarm: #ff8a7d; --lost: #4a2623;
    --hit: #5c4d00 } }
* { box-sizing: border-box }
main * { scroll-margin-top: calc(var(--header, 5rem) + .5rem) }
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
.current { outline: 2px solid var(--link) }
section:focus { outline: 0 }
.searching section { display: none }
mark { background: var(--hit); color: inherit }
rect:has(+ text .hit) { fill: var(--hit) !important }
button { font: inherit; color: var(--link); cursor: pointer }
.rest { padding: 0; white-space: pre; background: none; border: 0; text-decoration: underline dotted }
.loser { background: var(--lost) }
ul { padding-left: 1.2rem }
pre { white-space: pre-wrap }
summary { cursor: pointer; font-size: 13px }
output { margin-left: 1rem; font-weight: bold }
.conflict { border-left: 4px solid var(--alarm) }
.mark { color: var(--alarm); font-weight: bold }
.links { font-size: 13px }
.links a { margin-right: .4rem; font-family: var(--mono) }
.wide { --left: 0px; --right: 0px; overflow-x: auto }
.more-left { --left: 1.5rem }
.more-right { --right: 1.5rem }
.more-left, .more-right { mask: linear-gradient(to right, transparent, #000 var(--left),
  #000 calc(100% - var(--right)), transparent) }
.wide::-webkit-scrollbar { height: 8px; background: var(--page) }
.wide::-webkit-scrollbar-thumb { background: var(--faint); border-radius: 4px }
.pair { display: flex; flex-wrap: wrap; gap: 0 2.5rem }
figure { max-width: 100% }
.tree { display: inline-grid; gap: 2px 4px; margin: .3rem 0; white-space: nowrap; text-align: center }
.node { padding: 0 .4rem; background: var(--rule); border-radius: 4px }
.node > span { position: sticky; left: var(--left); right: var(--right); display: inline-block }
.leaf { display: flex; flex-direction: column; align-items: center; padding: 0 .3rem }
.leaf::before { content: ""; flex: 1 0 6px; border-left: 1px solid var(--faint) }
.leaf.mark::before { border: 0 }
svg { display: block }
path, rect { fill: none; stroke: var(--faint); stroke-width: 1.3 }
rect { fill: var(--token) }
.rule { fill: var(--rule) }
.parameter { fill: var(--card); stroke-dasharray: 3 2 }
text { fill: var(--ink); white-space: pre }
.label { fill: var(--faint) }
table { border-collapse: collapse; overflow-wrap: normal }
td, th { padding: .15rem 1.2rem .15rem 0; text-align: left; vertical-align: baseline }
td { border-top: 1px solid var(--line) }
td code { white-space: pre-wrap }
@media (max-width: 48rem) {
  header { gap: .3rem .8rem }
  h1 { flex: 1 1 0; overflow: hidden; white-space: nowrap; text-overflow: ellipsis }
  nav { order: 1; flex-basis: 100%; gap: 0 .8rem }
  main { padding: 0 .5rem 2rem }
  input { flex-basis: 55% } }
)css";

}  // namespace plyx::detail
