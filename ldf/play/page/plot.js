// The plane: its axes and points, and what the pointer and the keys do there.

import { edit, set, start, state } from "./state.js";
import { $ } from "./words.js";

const [WIDTH, HEIGHT] = start.size;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

function pixel([x, y], [left, right, bottom, top] = state.view) {
  return [((x - left) / (right - left)) * WIDTH, ((top - y) / (top - bottom)) * HEIGHT];
}

/** The size of a step along each axis: a power of ten, so that a sheet's numbers stay short. */
function grid() {
  const [left, right, bottom, top] = state.view;
  return [right - left, top - bottom].map((span) => 10 ** Math.floor(Math.log10(span / 40)));
}

function snapped(place) {
  return grid().map((step, j) => Number((Math.round(place[j] / step) * step).toPrecision(15)));
}

function placeAt([across, down]) {
  const [left, right, bottom, top] = state.view;
  const share = (part, whole) => Math.max(0, Math.min(1, part / whole));
  return snapped([left + share(across, WIDTH) * (right - left), top - share(down, HEIGHT) * (top - bottom)]);
}

function isInView(place) {
  const [across, down] = pixel(place);
  return across >= 0 && across <= WIDTH && down >= 0 && down <= HEIGHT;
}

/** The changes that put the chosen point somewhere, or in some class. */
export function withChosen(values) {
  const point = Object.assign([...state.points[state.chosen]], values);
  const view = state.view && isInView(point) ? state.view : null;
  return { points: state.points.with(state.chosen, point), view };
}

export function removeChosen() {
  if (state.chosen !== null) edit({ points: state.points.toSpliced(state.chosen, 1), chosen: null });
}

function add(place) {
  const k = state.brush;
  if (k === null) set({ probe: place, chosen: null });
  else edit({ points: [...state.points, [...place, k]], chosen: null });
}

export function drawAxes(svg, { view, across, up }) {
  const labels = [];
  let lines = `M0,0H${WIDTH}V${HEIGHT}H0Z`;
  for (const [value, label] of across) {
    const [x] = pixel([value, 0], view);
    lines += `M${x},0V${HEIGHT}`;
    labels.push(`<text x="${x}" y="${HEIGHT + 13}" text-anchor="middle">${label}</text>`);
  }
  for (const [value, label] of up) {
    const [, y] = pixel([0, value], view);
    lines += `M0,${y}H${WIDTH}`;
    labels.push(`<text x="-4" y="${y + 3.5}" text-anchor="end">${label}</text>`);
  }
  const margin = 21 + 6 * Math.max(2, ...up.map(([, label]) => label.length));
  svg.setAttribute("viewBox", `${-margin} -6 ${WIDTH + margin + 10} ${HEIGHT + 37}`);
  $(".area", svg).setAttribute("width", WIDTH);
  $(".area", svg).setAttribute("height", HEIGHT);
  $(".axes", svg).innerHTML = `<path d="${lines}"/>${labels.join("")}
    <text class="name" text-anchor="middle" x="${WIDTH / 2}" y="${HEIGHT + 27}"></text>
    <text class="name" text-anchor="middle" transform="translate(${11 - margin} ${HEIGHT / 2}) rotate(-90)"></text>`;
  svg.querySelectorAll(".name").forEach((name, j) => (name.textContent = state.columns[j]));
}

/** Markers are moved and not made again, so that a finger keeps hold of the one that it is on. */
export function drawPoints(svg) {
  const { points, chosen, probe } = state;
  const group = $(".points", svg);
  const classes = points.map(([, , k]) => k);
  if (group.dataset.classes !== String(classes)) {
    group.dataset.classes = classes;
    group.innerHTML = classes.map((k) => start.markers[k]).join("");
  }
  points.forEach((point, i) => put(group.children[i], point));
  put($(".halo", svg), points[chosen]);
  put($(".cross", svg), probe);
}

function put(mark, place) {
  mark.toggleAttribute("hidden", !place);
  const transform = place && `translate(${pixel(place)})`;
  if (place && transform !== mark.getAttribute("transform")) mark.setAttribute("transform", transform);
}

/** `hover` is called with the place under the mouse, or with null. */
export function listen(svg, hover) {
  let drag = null;
  const pixelOf = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
    return [x, y];
  };
  const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

  svg.onpointerdown = (event) => {
    if (event.button || !event.isPrimary || !state.view) return;
    const from = pixelOf(event);
    const gaps = state.points.map((point) => apart(pixel(point), from));
    const least = Math.min(...gaps);
    const reach = (event.pointerType === "touch" ? 20 : 14) / svg.getScreenCTM().a;
    const held = state.brush !== null && least <= Math.max(reach, 6);
    drag = { from, held, moved: false };
    svg.setPointerCapture(event.pointerId);
    if (held) set({ chosen: gaps.lastIndexOf(least) });
  };

  svg.onpointermove = (event) => {
    if (!event.isPrimary || !state.view) return;
    const here = pixelOf(event);
    if (!drag) return hover(placeAt(here));
    if (!drag.moved && apart(here, drag.from) < 3) return;
    hover(null);
    if (drag.held && state.chosen !== null) (drag.moved ? set : edit)(withChosen(placeAt(here)), true);
    else if (state.brush === null) set({ probe: placeAt(here) });
    drag.moved = true;
  };

  svg.onpointerup = svg.onpointercancel = (event) => {
    if (!drag || !event.isPrimary) return;
    const { from, held, moved } = drag;
    const inside = from[0] >= 0 && from[0] <= WIDTH && from[1] >= 0 && from[1] <= HEIGHT;
    drag = null;
    if (held || moved) set({}); // the finer picture, now that the point rests
    else if (inside && event.type === "pointerup") add(placeAt(from));
    else set({ chosen: null });
  };

  svg.onpointerleave = () => hover(null);

  svg.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !state.view) return;
    if (!onKey(event)) return;
    event.preventDefault();
    hover(null);
  };
}

/** Returns whether the key has a meaning here. */
function onKey({ key, shiftKey }) {
  const { chosen, points, classes } = state;
  const cross = state.probe ?? placeAt([WIDTH / 2, HEIGHT / 2]);
  if (key in ARROWS) {
    const from = chosen === null ? cross : points[chosen];
    const to = snapped(grid().map((step, j) => from[j] + ARROWS[key][j] * step * (shiftKey ? 10 : 1)));
    if (chosen === null) set({ probe: placeAt(pixel(to)) });
    else edit(withChosen(to));
  } else if (key === "Enter") {
    add(cross);
  } else if (/^[np]$/i.test(key) && points.length) {
    const next = /n/i.test(key) ? (chosen ?? -1) + 1 : (chosen ?? 0) - 1;
    set({ chosen: (next + points.length) % points.length });
  } else if (/^[1-9]$/.test(key) && key <= classes.length) {
    if (chosen === null) set({ brush: key - 1 });
    else edit(withChosen({ 2: key - 1 }));
  } else if (key === "Delete" || key === "Backspace") {
    removeChosen();
  } else if (key === "Escape") {
    set(chosen === null ? { probe: null } : { chosen: null });
  } else {
    return false;
  }
  return true;
}
