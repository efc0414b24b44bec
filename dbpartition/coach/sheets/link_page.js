// Shows a link to one paddler. What the link says only ever becomes text, never markup.
const NAME_KEY = "crew link: name";
const main = document.querySelector("main");
const header = document.querySelector("header");
const MOMENT = { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };

// As in make("p.hint", "Some text", anElement). Children that are not there are left out.
function make(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children.flat().filter(Boolean));
  return element;
}

const button = (kind, onclick, ...children) => Object.assign(make(`button.${kind}`, ...children), { onclick });
const capital = (words) => words[0].toUpperCase() + words.slice(1);
const joined = (...parts) => parts.filter(Boolean).join(" · ");

// Her name is all that is kept, and a private window may refuse even that.
function ownName(chosen) {
  try {
    if (chosen !== undefined) localStorage.setItem(NAME_KEY, chosen);
    return localStorage.getItem(NAME_KEY);
  } catch {
    return null;
  }
}

function show(...parts) {
  main.replaceChildren(...parts.filter(Boolean));
  scrollTo(0, 0);
  const heading = main.querySelector("h2");
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
}

function showTitle(title, made) {
  document.title = title;
  header.replaceChildren(make("h1", make("bdi", title)), made ? make("p", `As of ${made.toLocaleString("en-GB", MOMENT)}`) : "");
}

function askWho(link) {
  const choose = (me) => () => (me === null || ownName(link.names[me]), showRaces(link, me));
  const names = link.names.map((name, me) => button("name", choose(me), make("bdi", name)));
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const search = Object.assign(make("input.search"), { type: "search", placeholder: "Find your name", autocomplete: "off" });
  search.setAttribute("aria-label", search.placeholder);
  search.oninput = () => names.forEach((one) => (one.hidden = !plain(one.textContent).includes(plain(search.value.trim()))));
  show(
    make("section.card.who", make("h2", "Who are you?"), names.length > 24 && search, make("div.names", names)),
    button("plain", choose(null), "Not here? Just show the boats"),
  );
}

// Seats run from the drummer, through each row's left and right, to the steer.
function seatName(seats, position) {
  if (position === 0) return { short: "Drummer", long: "drummer" };
  if (position === seats.length - 1) return { short: "Steer", long: "steer" };
  const row = Math.ceil(position / 2);
  return position % 2 ? { short: `${row}L`, long: `row ${row}, left` } : { short: `${row}R`, long: `row ${row}, right` };
}

// Where `me` is in a heat.
function turnIn(heat, me) {
  const boat = heat.boats.findIndex(({ seats }) => seats.includes(me));
  const was = heat.changed.get(me);
  const change = was === undefined ? "" : was ? `Changed: was ${was}` : "Changed: you are in";
  if (boat < 0) {
    const where = heat.reserves.includes(me) ? "Reserve" : change && "Not racing";
    return { heat, boat: 0, isAboard: false, where, change };
  }
  const { seats } = heat.boats[boat];
  const number = heat.boats.length > 1 ? `boat ${boat + 1}, ` : "";
  return { heat, boat, isAboard: true, where: capital(number + seatName(seats, seats.indexOf(me)).long), change };
}

function showRaces(link, me) {
  const turns = link.heats.map((heat) => turnIn(heat, me));
  const own = turns.filter((turn) => me === null || turn.isAboard || turn.change || turns.length === 1);
  const others = turns.filter((turn) => !own.includes(turn));
  const view = make("section.view");
  const lines = new Map(turns.map((turn) => [turn, raceLine(turn, () => (select(turn), view.scrollIntoView({ block: "nearest" })))]));
  function select(chosen, boat = chosen.boat) {
    for (const [turn, line] of lines) line.setAttribute("aria-pressed", turn === chosen);
    view.replaceChildren(...boatView(link, chosen.heat, boat, me, (other) => {
      select(chosen, other);
      view.querySelector("[aria-pressed=true]").focus();
    }));
  }
  const toCome = (turn) => !turn.heat.raced;
  select(own.find((turn) => toCome(turn) && turn.isAboard) ?? own.find(toCome) ?? own.at(-1) ?? turns.find(toCome) ?? turns[0]);
  const spare = others.filter((turn) => turn.where && toCome(turn)).length;
  const summary = `${own.length ? "Other races" : "All races"}${spare ? `: you are a reserve in ${spare}` : ""}`;
  show(
    make(
      "section.day",
      make("div.me", make("h2", make("bdi", link.names[me] ?? "All boats")), button("plain", () => askWho(link), me === null ? "Find my seat" : "Not you?")),
      link.news.length && make("div.card.news", link.news.map((line) => make("p", line))),
      own.length ? make("div.races", own.map((turn) => lines.get(turn))) : make("p.card", "You have no seat in these races."),
      others.length && make("details", make("summary", summary), make("div.races", others.map((turn) => lines.get(turn)))),
    ),
    view,
    make("p.hint.made", "This link does not update. If anything changes, your coach sends a new one."),
  );
}

const startNews = (mark) => (mark.startsWith("was ") ? `New start: ${mark}` : capital(mark));

function raceLine({ heat, boat, where, change }, onclick) {
  const result = heat.boats[boat]?.result;
  const news = [change, heat.mark && startNews(heat.mark)].filter(Boolean);
  return button(
    heat.raced ? "race.raced" : "race",
    onclick,
    (heat.start || heat.lane) && make("span.when", make("b", heat.start), " ", heat.lane && make("small", `Lane ${heat.lane}`)),
    " ",
    make("span.what", make("bdi", heat.race), " ", where && make("b", where), " ", heat.raced && make("small", result || "Raced")),
    news.length && make("span.marks", news.map((line) => make("mark", " ", line))),
  );
}

function boatView(link, heat, number, me, showBoat) {
  const tabs = heat.boats.map((_, other) => button("tab", () => showBoat(other), `Boat ${other + 1}`));
  tabs.forEach((tab, other) => tab.setAttribute("aria-pressed", other === number));
  const boat = heat.boats[number];
  const reserves = heat.reserves.flatMap((who) => [", ", make(who === me ? "b" : "span", make("bdi", link.names[who]))]).slice(1);
  return [
    make("h2", make("bdi", heat.race), " ", make("small", joined(heat.start, heat.listing, boat?.result))),
    tabs.length > 1 && make("div.tabs", tabs),
    boat?.note && make("p.note", boat.note),
    boat && drawnBoat(link, heat, boat.seats, me),
    reserves.length && make("p.hint", "Reserves: ", reserves),
  ].filter(Boolean);
}

function drawnBoat(link, heat, seats, me) {
  const drawn = seats.map((who, position) => {
    const isEnd = position === 0 || position === seats.length - 1;
    const place = joined(seatName(seats, position).short, who === me && "You", heat.changed.has(who) && "changed");
    const seat = make("div.seat", make("small", place), " ", make("bdi", link.names[who] ?? "Empty"));
    seat.classList.add(isEnd ? "end" : position % 2 ? "port" : "starboard");
    seat.classList.toggle("vacant", who === EMPTY);
    seat.classList.toggle("changed", heat.changed.has(who));
    seat.classList.toggle("mine", who === me);
    return seat;
  });
  const water = document.querySelector("template").content.firstElementChild.cloneNode(true);
  water.querySelector(".bow").append(drawn[0]);
  water.querySelector(".rows").append(...drawn.slice(1, -1));
  water.querySelector(".stern").append(drawn.at(-1));
  return water;
}

async function start() {
  let link;
  try {
    link = await readLink(location.hash.slice(1));
  } catch (error) {
    const [heading, advice] = FAULTS[error instanceof Unreadable ? error.message : "damaged"];
    showTitle("Your seats");
    return show(make("section.card.fault", make("h2", heading), make("p", advice)));
  }
  showTitle(link.title || "Your seats", link.made);
  const name = ownName();
  if (link.names.includes(name)) showRaces(link, link.names.indexOf(name));
  else askWho(link);
}

addEventListener("hashchange", start);
start();
