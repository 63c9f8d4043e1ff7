// Shows the parts that `parts.py` makes. Their words only ever become text nodes.

import { drawMap, pointAt } from "./map.js";

const RETRY = 500; // milliseconds
const byId = (id) => document.getElementById(id);

// Makes an element from "tag.class.class". Children that are empty or false are left out.
function el(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children.flat().filter(Boolean));
  return element;
}

const paragraph = (text, name = "p") => text && el(name, text);
const flags = (named) => Object.keys(named).map((name) => (named[name] ? `.${name}` : "")).join("");
const orElse = (elements, text) => (elements.length ? elements : [el("p.quiet", text)]);

function button(text, clicked) {
  const element = el("button.link", text);
  element.addEventListener("click", clicked);
  return element;
}

function health({ state, hp, most }) {
  if (hp === null || !most) return el("span", state);
  const filled = el(`span${flags({ low: hp * 2 <= most })}`);
  filled.style.width = `${(100 * hp) / most}%`;
  return el("span", state, el("span.bar", filled));
}

function diceOf({ day, dice }) {
  const details = el("details", el("summary", "Dice"), dice.map((line) => el("p", line)));
  details.id = `dice-${day}`;
  details.open = Boolean(byId(details.id)?.open);
  return details;
}

// Each gives the children of the element that has its name.
const VIEWS = {
  heading({ title, date, gauges }) {
    document.title = title;
    const shown = gauges.map(([name, value]) => el("span", el("small", name), " ", value));
    return [el("h1", title), el("span", date), el("div.gauges", shown)];
  },
  cards: ({ cards }) =>
    cards.map(({ title, lead, text, facts, figures }) =>
      el("article", el("h2", title), paragraph(lead, "p.aloud"), paragraph(text),
        [...facts, ...figures].map((line) => el("p", line)))),
  fight: ({ title, round, fighters, outcome }) =>
    fighters.length === 0 ? [] : [
      el("h2", title, " ", el("small", `round ${round}`)),
      ...fighters.map(({ name, foe, out, acting, ...rest }) =>
        el(`div.row${flags({ foe, out, acting })}`, el("b", name), health(rest))),
      paragraph(outcome),
    ],
  party: ({ people, conditions, items }) => [
    conditions && el("p.warning", `All are: ${conditions}`),
    ...people.map((one) =>
      el(`div${flags({ out: one.out })}`,
        el("div.row", el("b", one.name), el("small", one.role), health(one)),
        paragraph(one.items.join("; "), "small"))),
    items.length && el("p", el("b", "They carry: "), items.join("; ")),
  ],
  threads: ({ threads }) =>
    orElse(threads.map(({ name, state, text, facts, over }) =>
      el(`div${flags({ out: over })}`,
        el("div.row", el("h3", name), el("small", state)),
        paragraph(text),
        facts.map(([label, words]) => el("p", el("small", label), " ", words)))),
    "The party has heard of nothing yet."),
  places: ({ places, more }) => [
    ...orElse(places.map(({ name, label, terrain, point, text, features, notes }) =>
      el("div",
        el("div.row", button(name || label, () => pointAt(point)),
          el("small", `${label}, ${terrain}`)),
        paragraph(text),
        features.map(([title, words]) => el("p", el("b", `${title}. `), words)),
        notes.map((note) => el("p.note", note)))), "The party has found nothing yet."),
    more && button("Further away", () => reachFurther("places")),
  ],
  journal: ({ days, more }) => [
    ...orElse(days.map((day) =>
      el("div", el("h3", day.date), day.story.map(({ kind, text }) => el(`p.${kind}`, text)),
        day.dice.length && diceOf(day))), "Nothing has happened yet."),
    more && button("Earlier days", () => reachFurther("journal")),
  ],
};

// Gives the cards more room, and then smaller type, until they are whole on a wide screen.
function fitCards() {
  const [side, now] = [document.querySelector("aside"), byId("now")];
  const overflows = () => now.offsetHeight > side.clientHeight;
  document.body.classList.remove("long");
  now.style.removeProperty("--shrink");
  document.body.classList.toggle("long", overflows());
  for (let shrink = 0.9; shrink > 0.55 && overflows(); shrink -= 0.1) {
    now.style.setProperty("--shrink", shrink);
  }
}

function show(name, part) {
  if (name === "map") return drawMap(part, () => reachFurther("map"));
  const element = byId(name);
  const before = element.textContent;
  element.replaceChildren(...VIEWS[name](part).filter(Boolean));
  if (name !== "cards" && name !== "fight") return;
  fitCards();
  const news = name === "cards" ? element.textContent !== before : !before;
  if (news) element.querySelector("h2")?.scrollIntoView({ block: "nearest" });
}

const reaches = {}; // of the parts of which more has been asked for
const latest = {}; // request for each, as answers can overtake one another

async function fetchPart(name) {
  const request = fetch(`parts/${name}/${reaches[name]}`).then((response) => response.json());
  latest[name] = request;
  const part = await request.catch(() => null); // On reconnecting it is asked for again.
  if (part && latest[name] === request) show(name, part);
}

function reachFurther(name) {
  reaches[name] = (reaches[name] ?? 1) * 4;
  fetchPart(name);
}

let events = null;
let retry = null;

// The browser's own retrying is slow, and ends for good at the first refusal.
function connect() {
  clearTimeout(retry);
  events?.close();
  events = new EventSource("events");
  events.onopen = () => (byId("offline").hidden = true);
  events.onerror = () => {
    byId("offline").hidden = false;
    events.close();
    retry = setTimeout(connect, RETRY);
  };
  for (const name of [...Object.keys(VIEWS), "map"]) {
    events.addEventListener(name, ({ data }) =>
      reaches[name] ? fetchPart(name) : show(name, JSON.parse(data)));
  }
}

const tabs = document.querySelectorAll("[role=tab]");
for (const chosen of tabs) {
  chosen.addEventListener("click", () => {
    for (const tab of tabs) {
      tab.setAttribute("aria-selected", tab === chosen);
      byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
    }
    const panel = byId(chosen.getAttribute("aria-controls"));
    panel.firstElementChild?.scrollIntoView({ block: "nearest" });
  });
}

addEventListener("resize", fitCards);
addEventListener("online", connect);
// A phone that has slept may have lost its connection without noticing. A hidden tab gives its
// own up, as a browser allows only six.
document.addEventListener("visibilitychange", () => (document.hidden ? events.close() : connect()));
connect();
