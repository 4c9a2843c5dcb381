// Elements, controls and numbers. Strings only ever become text nodes or attributes, never markup.
"use strict";

function built(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}
const html = (tag, attributes = {}, ...children) => built(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  built(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// A box whose content is drawn for its width, so that text in charts keeps its size on any screen.
function fitted(draw) {
  const box = html("div", {class: "fitted"});
  box.redraw = () => box.replaceChildren(draw(Math.max(box.clientWidth, 200)));
  return box;
}
const redraw = (root) => root.querySelectorAll(".fitted").forEach((box) => box.redraw());

function fill(node, ...children) {
  node.replaceChildren();
  built(node, {}, children);
  if (node.isConnected) redraw(node);
}

function picker(label, options, chosen, choose) {
  const select = html(
    "select",
    {name: label.toLowerCase(), onchange: () => choose(select.selectedIndex)},
    options.map((text) => html("option", {}, text)),
  );
  select.selectedIndex = chosen;
  return html("label", {}, label, select);
}

const checkbox = (label, checked, choose, kind) =>
  html(
    "label",
    {class: kind},
    html("input", {type: "checkbox", checked, onchange: ({target}) => choose(target.checked)}),
    label,
  );

function slider(label, texts, chosen, choose) {
  const output = html("output");
  const input = html("input", {type: "range", name: label.toLowerCase(), min: 0, max: texts.length - 1, value: chosen});
  const show = () => input.setAttribute("aria-valuetext", (output.textContent = texts[input.valueAsNumber]));
  input.addEventListener("input", () => {
    show();
    choose(input.valueAsNumber);
  });
  show();
  return html("label", {class: "slider"}, label, input, output);
}

// Each column is {title, cell(row), kind}, where `kind` holds its classes. The first one names the rows.
function table(columns, rows, {rowClass = () => false, tall = false} = {}) {
  const shown = columns.filter(Boolean);
  const cell = (row) => (column, index) =>
    html(index ? "td" : "th", {class: column.kind, scope: index ? false : "row"}, column.cell(row));
  return html(
    "div",
    {class: tall ? "scroller tall" : "scroller", tabindex: tall ? 0 : false},
    html(
      "table",
      {},
      html(
        "thead",
        {},
        html(
          "tr",
          {},
          shown.map(({title, kind}) => html("th", {class: kind, scope: "col"}, title)),
        ),
      ),
      html(
        "tbody",
        {},
        rows.map((row) => html("tr", {class: rowClass(row)}, shown.map(cell(row)))),
      ),
    ),
  );
}

const note = (...parts) => html("p", {class: "faint"}, parts.filter(Boolean).join(" "));
const known = Number.isFinite;
const indices = (count) => Array.from({length: count}, (_, index) => index);
const withMinus = (text) => text.replace("e+", "e").replaceAll("-", "−");

function number(value, digits = 3) {
  if (!known(value)) return "–";
  const size = Math.abs(value);
  if (size === 0) return "0";
  if (size < 1e-3 || size >= 1e7) return withMinus(value.toExponential(digits - 1));
  return withMinus(size >= 10 ** digits - 0.5 ? value.toFixed(0) : value.toPrecision(digits));
}
// With no digit finer than `step`.
const roundedTo = (value, step) =>
  number(value, Math.min(7, Math.max(1, step > 0 ? Math.ceil(Math.log10(Math.abs(value) / step) - 0.3) : 5)));
const percent = (share) => (known(share) ? `${Math.round(100 * share)}%` : "–");
const withUnits = (name, units) => (units && units !== "1" ? `${name} (${units})` : name);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const listed = (words) => new Intl.ListFormat("en-GB").format(words);
const capital = (text) => text[0].toUpperCase() + text.slice(1);

function extent(lists) {
  let [least, most] = [Infinity, -Infinity];
  for (const list of lists) {
    for (const value of list) {
      if (known(value)) [least, most] = [Math.min(least, value), Math.max(most, value)];
    }
  }
  return least <= most ? [least, most] : [0, 1];
}
