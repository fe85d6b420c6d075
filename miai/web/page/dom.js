// Making elements. Text always goes in as text; only the server's own drawings go in as markup.

export const $ = id => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (text, onclick, properties) =>
  element("button", { type: "button", onclick, ...properties }, text);

export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export const figure = ({ svg, caption }) =>
  element("figure", { innerHTML: svg }, element("figcaption", {}, caption));

export const capital = word => word[0].toUpperCase() + word.slice(1);
export const other = colour => (colour === "black" ? "white" : "black");

// Where a pointer is, in a drawing's own units.
export const placeIn = (drawing, event) =>
  new DOMPoint(event.clientX, event.clientY).matrixTransform(drawing.getScreenCTM().inverse());

export function nearest(points, { x, y }, within) {
  const away = point => Math.hypot(point.x - x, point.y - y);
  return points.filter(point => away(point) < within).sort((a, b) => away(a) - away(b))[0];
}

// A line of the page's own, which stays in view.
export function say(text = "", kind = "") {
  Object.assign($("message"), { textContent: text, className: kind });
}

// Longer answers. Each part may have a certainty, text, a table, figures and buttons.
export function tell(...parts) {
  $("answer").replaceChildren(...parts.map(({ title, certainty, assumptions = [], text, table, figures = [], buttons = [] }) =>
    element("section", {},
      title ? element("h2", {}, title) : "",
      certainty ? element("p", { className: `certainty ${certainty}` }, [certainty, ...assumptions].join(", if ")) : "",
      element("p", {}, text ?? ""),
      table ? element("table", {}, ...table.map(row => element("tr", {}, ...row.map((cell, column) =>
        element(column ? "td" : "th", {}, String(cell)))))) : "",
      element("div", { className: "row" }, ...buttons),
      element("div", { className: "figures" }, ...figures.map(figure)))));
  $("reading").scrollTop = 0;
}
