#pragma once

#include <string_view>

// The parts that are the same in every HTML report.
namespace kopi::render::html {

inline constexpr std::string_view kPlainPolicy = "default-src 'none'; style-src 'unsafe-inline'";

// Takes the title, the policy and kStyle.
inline constexpr std::string_view kOpening = R"html(<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{1}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}</title>
<style>
@page {{ margin: 15mm 16mm 17mm;
  @bottom-left {{ content: "{0}"; font: 8pt sans-serif; color: #5d554d }}
  @bottom-right {{ content: "Page " counter(page) " of " counter(pages); font: 8pt sans-serif;
    color: #5d554d }} }}{2}</style></head><body>
)html";

inline constexpr std::string_view kStyle = R"html(
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact }
html { font: 16px/1.4 -apple-system, "Segoe UI", Helvetica, Arial, sans-serif; color: #221c17;
  background: #fff }
body { max-width: 58rem; margin: 0 auto; padding: 2.5rem 1rem; overflow-wrap: break-word }
h1, h2, h3, .brand, .verdict, .tiles b { font-family: Charter, Georgia, "Times New Roman", serif }
h1 { font-size: 2.4rem; line-height: 1.15; margin: 0 }
h2 { font-size: 1.5rem; margin: 2.2rem 0 .6rem }
h3 { font-size: 1.2rem; margin: 0 0 .6rem; display: flex; gap: .8rem; align-items: center }
h4 { font-size: .85rem; margin: .6rem 0 .2rem }
h2, h3, h4, h2 + p { break-after: avoid }
p { margin: .55rem 0 }
a { color: #8a4520 }
bdi { overflow-wrap: anywhere }
code { font: .9em ui-monospace, Menlo, Consolas, "Liberation Mono", monospace;
  font-variant-ligatures: none; overflow-wrap: anywhere }
header { border-bottom: 3px solid; padding-bottom: .6rem }
header p, dt, small, .steps code, .cells, li::marker { color: #5d554d }
.brand { color: #8a4520; font-size: 1.3rem; font-weight: 700; margin: 0 }
.verdict { font-size: 1.3rem }
.caveat { border-left: 4px solid #a36a00; background: #fdf5e1; padding: .5rem .8rem }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(9.5rem, 1fr)); gap: .7rem;
  list-style: none; margin: 1rem 0; padding: 0 }
.tiles li { border: 1px solid #d9d1c7; border-radius: 6px; padding: .6rem .8rem }
.tiles b, .tiles i { display: block; line-height: 2.8rem }
.tiles b { font-size: 2.2rem }
.tiles small { display: block; margin-top: .4rem }
.badge { font: 600 .8rem/1.6 -apple-system, "Segoe UI", Helvetica, Arial, sans-serif; white-space: nowrap;
  border-radius: 1em; padding: .1em .7em }
.identical { color: #8c1d2c; background: #fbe3e4 }
.equivalent { color: #833c0b; background: #fde8d2 }
.edited { color: #55398f; background: #ece5fa }
.similar { color: #1f5c35; background: #e0f1e4 }
.same_solution { color: #17536f; background: #dcedf6 }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: .2rem 1.2rem;
  margin: .6rem 0 }
dd { margin: 0 }
table { border-collapse: collapse; width: 100%; margin: .8rem 0; font-size: .9rem }
th, td { border-bottom: 1px solid #e4ddd4; padding: .25rem .9rem .25rem 0; text-align: left;
  vertical-align: baseline }
thead th { border-color: #221c17 }
tr, .exhibit { break-inside: avoid }
.number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap }
td:first-child > code { white-space: nowrap }
article { border-top: 1px solid #221c17; margin-top: 1.4rem; padding-top: .7rem }
.label { float: right; margin-left: 1rem; font-size: 1.1rem }
.pair { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 1rem }
figure { display: flex; gap: .8rem; margin: 0; align-items: start }
figure:first-child { flex-direction: row-reverse; text-align: right }
figure svg { flex: none; width: 14.5rem }
figcaption { flex: 1; min-width: 0; font-size: .9rem }
figure dl { display: block; font-size: .85rem; line-height: 1.3; margin: .3rem 0 0 }
figure dt { font-size: .72rem; margin-top: .25rem }
figcaption img { display: block; width: 100%; margin-top: .4rem }
figure.alone { flex-direction: row; text-align: left; margin-top: 1rem; break-inside: avoid }
.alone img { width: 14.5rem }
.doubtful { display: block; margin-top: .3rem; padding: .1rem .4rem; font-size: .8rem; background: #fdf5e1 }
.letter { background: #221c17; color: #fff; border-radius: 3px; padding: .05em .35em }
svg path { fill: none; stroke: #b5aca1; stroke-width: .25 }
svg .box { stroke: #221c17; stroke-width: .7; stroke-linecap: square }
svg .doubt { fill: #ffe08a; stroke: #a36a00; stroke-width: .6; stroke-dasharray: .6 .6 }
svg .shared { fill: #d9d4cd }
svg .regrouped { fill: #fbd9b0; stroke: none }
svg .shade { fill: #17536f; fill-opacity: .13; stroke: none }
svg .extra { stroke: #6f97aa; stroke-width: .5 }
svg .cage { stroke: #221c17; stroke-dasharray: .8 .6 }
svg .corrected { fill: #221c17; stroke: none }
svg text { font: 6.2px Helvetica, Arial, sans-serif; text-anchor: middle; fill: #221c17 }
svg :is(.sum, .tag) { font-size: 3px; text-anchor: start; stroke: #fff; stroke-width: .9; paint-order: stroke }
svg .tag { text-anchor: end; fill: #17536f }
svg circle { fill: #fff5f5; stroke: #a32033; stroke-width: .6; stroke-dasharray: 1.4 .8 }
svg rect { fill: #f3fbf5; stroke: #1c6b3a; stroke-width: .7 }
.lined { display: flex; flex-wrap: wrap; gap: 0 .8rem; margin-top: .6rem }
.lined > div { width: min(12rem, 50% - .4rem); text-align: center }
.lined > div > svg { display: block }
.lined > div:last-child { flex: 1 1 18rem; text-align: left }
.lined p { margin: 0 0 .4rem }
/* Sums and the clues of a large grid need more room. */
figure .dense { width: min(18.5rem, 100%) }
.lined:has(.dense) > div:not(:last-child) { width: min(18rem, 50% - .4rem) }
.lined:has(.dense) > div:last-child { flex-basis: 14rem }
.key { display: inline-block; margin-right: .8rem }
.key svg { width: 1.2em; height: 1.2em; vertical-align: -.25em }
.steps { columns: 17rem; column-gap: .4rem; font-size: .82rem; margin: 0; padding: 0 }
.steps li { break-inside: avoid; margin-left: 1.6rem }
.steps code { white-space: nowrap; word-spacing: -.25em; margin-left: .2rem }
.proof { display: flex; flex-wrap: wrap; gap: .2rem 1rem; align-items: center; margin-top: .5rem;
  overflow-x: auto }
.lookup { width: auto; margin: 0; font-size: .75rem; line-height: 1.25 }
.lookup th, .lookup td { padding: .1rem .28rem }
.lookup th:first-child { font-weight: 400; padding-left: 0 }
.cells { display: block; font-size: .8rem; margin: 0; line-break: anywhere }
.others { font-size: .8rem; margin-top: 0 }
.others td:first-child { width: 30% }
.others code { word-spacing: -.25em }
.others small { display: block; font-size: inherit }
.source { display: grid; grid-template-columns: minmax(0, 1fr) auto; column-gap: 1.2rem; margin: 1rem 0;
  border-top: 1px solid #221c17; padding-top: .6rem; break-inside: avoid }
.source h2 { grid-column: 1 / -1; margin: 0; font-size: 1.2rem }
.source dl { font-size: .92rem; align-content: start; column-gap: .8rem }
.plot { width: 15rem; margin-top: .7rem; line-height: 1.2 }
.plot svg { width: 100% }
.plot text { font-size: 4.6px }
.plot .start { text-anchor: start }
.plot .end { text-anchor: end }
.plot .exact, .plot .near { stroke: #833c0b; stroke-width: 1.7; stroke-linecap: round }
.plot .near { stroke: #8560d6 }
.chart td { border: 0; padding-block: .1rem }
.chart td:last-child { width: 100% }
.chart div { background: #8a4520; height: .8rem; min-width: 1px }
.wide { overflow-x: auto }
.overlap { width: auto }
.overlap td, .overlap th { border: 1px solid #e4ddd4; padding: .2rem .5rem; text-align: center;
  vertical-align: middle }
.overlap th:first-child { text-align: left; min-width: 9rem }
.overlap a, .overlap small { display: block; color: inherit; text-decoration: none }
.overlap small { font-weight: 400 }
.pairs { margin-top: 1.4rem }
.pairs:not(:target) > :not(h3) { display: none }
@media screen { .pairs:not(:target) { display: none } }
@media screen { article { content-visibility: auto; contain-intrinsic-size: auto 34rem } }
@media screen and (max-width: 52rem) {
  .source, .source dl { display: block }
  .source dt { margin-top: .4rem }
  #index :is(th, td) { padding-right: .3rem }
  #index .number { display: none }
  figure, figure:first-child { flex-direction: column; text-align: left }
  figure svg, figcaption { width: 100% }
  figure.alone { flex-wrap: wrap }
  .alone img, .alone svg { width: calc(50% - .4rem) }
  .alone figcaption { flex: none }
}
@media print {
  html { font-size: 9.2pt }
  body { max-width: none; padding: 0 }
  a { color: inherit; text-decoration: none }
  #scope, #verify { font-size: 1.1rem }
  .plot { width: 17rem }
  #scope, #verify { break-inside: avoid }
  article { border: 0; margin: 0; padding: 0 }
  .exhibit { border-top: 1px solid; margin-top: 1.2rem; padding-top: .7rem }
}
)html";

inline constexpr std::string_view kHowToVerify = R"html(<section id="verify">
<h2>How to check this without trusting kopi</h2>
<ol>
<li><b>The file.</b> Compute the SHA-256 of your copy with <code>sha256sum FILE</code>, or with
<code>certutil -hashfile FILE SHA256</code> on Windows. If it is the one above, this report is about
that file, byte for byte. For several files, it is the SHA-256 of each name, a zero byte and the
32 bytes of that file’s SHA-256, in turn.</li>
<li><b>The grids.</b> Compare A with the given line or page of the file, and B with its source.
A black corner marks a cell that a person changed after kopi had read it. Each grid is also
printed as text, row by row, with a dot for a blank and A for 10, and then any further rules. Authors, sources and publication dates
are as stated by whoever stored the puzzle, so confirm them independently.</li>
<li><b>The steps.</b> They start from the earlier puzzle, or from A if the dates leave that open.
Copy it onto paper or into a spreadsheet and carry out the steps in order. The result must be the
other puzzle, cell for cell. Rows count from the top and columns from the left, from 1. Swapping
and turning change how a Sudoku looks, but not how it is solved.</li>
<li><b>Or one clue at a time.</b> The small table under the steps gives the row, column and digit
that each clue has in the other puzzle. Only the clues in a ring or a square have no counterpart.</li>
<li><b>Regions, diagonals and cages</b> move with their cells. Where that parts one, each piece is marked
with the same small letter.</li>
<li><b>For a shared solution,</b> also solve the two lined-up grids with any solver. Both
must have the same single solution.</li>
</ol>
<p>The steps prove a match. That a puzzle has no match rests on kopi’s search, and holds only for
the puzzles that were searched.</p>
<table><thead><tr><th>Notation<th>Meaning</thead>
<tr><td><code>F</code><td>Turn the rows into columns: row 1 becomes column 1, and so on
<tr><td><code>R a b</code>, <code>C a b</code><td>Swap two bands of boxes, or two stacks
<tr><td><code>r a b</code>, <code>c a b</code><td>Swap two rows of one band, or two columns of one
stack; with irregular regions, any two
<tr><td><code>D x y</code><td>Swap two digits wherever they stand
<tr><td><code>I</code><td>Reverse the order of the digits, and change each cage’s sum to suit
</table></section>
)html";

inline constexpr std::string_view kClosing =
    "</main><footer><p><small>End of the report.</small></p></footer></body></html>\n";

}  // namespace kopi::render::html
