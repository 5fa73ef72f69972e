// The bars above the pictures, and bringing the whole page up to date with the state.

import { about, ask, channel } from "./asking.js";
import { makePanel } from "./panel.js";
import { removeChosen, withChosen } from "./plot.js";
import { edit, future, onChange, opening, past, preset, readAddress, redo, set, start, state, undo } from "./state.js";
import { $, icon, make, notify, say, translate, whenChanged } from "./words.js";

const panels = [];
let parts = {}; // the registry
let axes = null;
let hovered = null;

function update(moving = false) {
  showWords(state.lang);
  showClasses(state.classes, state.lang);
  showBars();
  while (panels.length > state.methods.length) panels.pop().element.remove();
  while (panels.length < state.methods.length) {
    panels.push(makePanel(panels.length, hover));
    $("main").append(panels.at(-1).element);
  }
  askAxes(state.view ? { view: state.view } : about(0));
  for (const panel of panels) panel.update(parts, axes, moving);
  hover(hovered);
  $("#steps").hidden = state.steps === null;
  if (!moving) askSteps(state.steps === null ? null : about(state.steps));
}

function hover(place) {
  hovered = place;
  for (const panel of panels) panel.explain(hovered ?? state.probe);
}

const askAxes = channel("axes", (reply, isNewest) => {
  if (!isNewest) return;
  if (reply.problem) return notify(reply.problem);
  axes = reply;
  set({ view: reply.view });
});

const askSteps = channel("steps", ({ page, note, problem }) => {
  $("#steps p").textContent = problem ?? note;
  // A new frame, since a new page in the old one would be added to the browser's history.
  const frame = make("iframe", { sandbox: "allow-scripts", title: say("steps"), hidden: !page });
  frame.srcdoc = page ?? "";
  frame.onload = () => frame.contentWindow.postMessage({ goTo: state.frame }, "*");
  $("iframe").replaceWith(frame);
});

window.onmessage = ({ source, data }) => {
  if (source === $("iframe").contentWindow && Number.isInteger(data?.frame)) set({ frame: data.frame });
};

const showWords = whenChanged((lang) => {
  document.documentElement.lang = lang;
  document.title = `ldf ${say("title")}`;
  translate(document);
  $("#lang").textContent = lang === "en" ? "中文" : "English";
  const examples = Object.keys(start.presets).map((name) => new Option(say(`title of ${name}`), name));
  $("#preset").replaceChildren(make("option", { value: "", disabled: true }, say("examples")), ...examples);
});

const showClasses = whenChanged((classes) => {
  const choose = (k) => () => set({ brush: k, chosen: null });
  const buttons = classes.map((name, k) => make("button", { onclick: choose(k) }, icon(start.markers[k]), name));
  $("#classes").replaceChildren(...buttons);
  $("#label").replaceChildren(...classes.map((name, k) => new Option(name, k)));
});

function showBars() {
  $("#preset").value = state.preset;
  $("#point").textContent = say(`point of ${state.preset}`);
  $("#compare").ariaPressed = state.methods.length > 1;
  [...$("#classes").children].forEach((button, k) => (button.ariaPressed = k === state.brush));
  $("#ask").ariaPressed = state.brush === null;
  $("#new-class").disabled = state.classes.length === start.markers.length;
  $("#undo").disabled = !past.length;
  $("#redo").disabled = !future.length;
  $("#chosen").hidden = state.chosen === null;
  showChosen(state.points[state.chosen], state.columns);
}

const entries = [$("#x"), $("#y"), $("#label")];
const showChosen = whenChanged((point, columns) => {
  point?.forEach((value, j) => (entries[j].value = value));
  columns.forEach((name, j) => (entries[j].ariaLabel = entries[j].title = name));
});
entries.forEach((entry, j) => {
  entry.onchange = () => {
    if (state.chosen === null) return;
    if (entry.value === "") entry.value = state.points[state.chosen][j];
    else edit(withChosen({ [j]: Number(entry.value) }));
  };
});

function addClass() {
  const { classes } = state;
  const numbered = classes.every(Number.isInteger);
  const names = [..."ABCDEFGHIJK"].map((letter, i) => (numbered ? i + 1 : letter));
  edit({ classes: [...classes, names.find((name) => !classes.includes(name))], brush: classes.length });
}

function zoom(factor) {
  if (!state.view) return;
  const scaled = (edge, other) => Number((edge + ((edge - other) * (factor - 1)) / 2).toPrecision(12));
  const [left, right, bottom, top] = state.view;
  set({ view: [scaled(left, right), scaled(right, left), scaled(bottom, top), scaled(top, bottom)] });
}

function compare() {
  const [first, second] = state.methods;
  if (second) edit({ methods: [first], steps: state.steps === 0 ? 0 : null });
  else edit({ methods: [first, { solver: [first.solver?.[0] === "fisher" ? "logistic" : "fisher", {}] }] });
}

function followAddress() {
  const found = readAddress();
  set(found ?? opening());
  notify(found ? "" : say("badLink"));
  return found;
}

$("#preset").onchange = ({ target }) => edit({ ...preset(target.value), lang: state.lang });
$("#lang").onclick = () => set({ lang: state.lang === "en" ? "zh" : "en" });
$("#compare").onclick = compare;
$("#new-class").onclick = addClass;
$("#ask").onclick = () => set(state.brush === null ? { brush: 0, probe: null } : { brush: null, chosen: null });
$("#undo").onclick = undo;
$("#redo").onclick = redo;
$("#zoom-in").onclick = () => zoom(2 / 3);
$("#zoom-out").onclick = () => zoom(3 / 2);
$("#show-all").onclick = () => set({ view: null });
$("#delete").onclick = removeChosen;
document.onpointerdown = () => notify("");
document.onkeydown = (event) => {
  notify("");
  if (!(event.ctrlKey || event.metaKey) || event.target.closest("input, dialog")) return;
  const key = event.key.toLowerCase();
  if (key === "z" && !event.shiftKey) undo();
  else if (key === "z" || key === "y") redo();
  else return;
  event.preventDefault();
};
window.onhashchange = followAddress;

onChange(update);
$("header").hidden = $("nav").hidden = false;
const loading = followAddress() && start.pyodide;
if (loading) notify(say("loading"));
const registry = await ask("parts");
if (loading || registry.problem) notify(registry.problem ?? "");
if (!registry.problem) parts = registry;
update();
