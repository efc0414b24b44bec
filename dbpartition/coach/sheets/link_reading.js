// Reads the fragment that link.py writes. Anyone can write one, so all of it is checked before any is shown.
const EMPTY = -1;
const BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
const MOST = { names: 1000, heats: 200, boats: 50, seats: 100, lines: 200 };

// Each is a heading, and what to do.
const FAULTS = {
  none: ["This link has no seats in it", "Its end may have been cut off. Open the whole link that your coach sent."],
  damaged: ["This link is damaged or cut short", "Open the whole link from the message that it came in, or ask your coach to send it again."],
  large: ["This link is too large to open", "Ask your coach to share one heat at a time."],
  newer: ["This link needs a newer page", "Reload it. If that does not help, ask your coach to update the club's app."],
  browser: ["This browser is too old for the link", "It takes iOS 16.4, Chrome 86 or Firefox 113. Ask your coach for the phone page instead."],
};

class Unreadable extends Error {}

function demand(holds, fault = "damaged") {
  if (!holds) throw new Unreadable(fault);
}

async function readLink(fragment) {
  demand(fragment, "none");
  // A full stop or a bracket may have come along from the sentence around the link.
  const [, version, rest] = fragment.match(/^(\d+)\.(.*?)[.,;:!?)]{0,3}$/s) ?? [];
  demand(version);
  demand(Number(version) <= VERSION, "newer");
  demand(fragment.length <= LONGEST, "large");
  demand(window.DecompressionStream, "browser");
  return checked(JSON.parse(await inflated(fromBase32(rest.toUpperCase()))));
}

function fromBase32(letters) {
  const bytes = [];
  let [held, bits] = [0, 0];
  for (const letter of letters) {
    demand(BASE32.includes(letter));
    held = ((held & 0xff) << 5) | BASE32.indexOf(letter);
    bits += 5;
    if (bits >= 8) bytes.push((held >> (bits -= 8)) & 0xff);
  }
  return Uint8Array.from(bytes);
}

// The stream fails unless it is whole, and its checksum is right.
async function inflated(bytes) {
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    demand(size <= MOST_BYTES, "large");
    chunks.push(next.value);
  }
  return new Blob(chunks).text();
}

// With every key present and of its type. Keys that are not known are passed over.
function checked(content) {
  const text = (value = "") => (demand(typeof value === "string"), value);
  const list = (most, each, value = []) => (demand(Array.isArray(value)), demand(value.length <= most, "large"), value.map((one) => each(one)));
  const names = list(MOST.names, text, content.names);
  const person = (value) => (demand(Number.isInteger(value) && value in names), value);
  const boat = ({ seats, note, result }) => {
    demand(seats.length >= 2 && seats.length % 2 === 0);
    return { seats: list(MOST.seats, (value) => (value === EMPTY ? value : person(value)), seats), note: text(note), result: text(result) };
  };
  const heat = (one) => ({
    race: text(one.race),
    start: text(one.start),
    lane: text(one.lane),
    listing: text(one.listing),
    raced: one.raced === true,
    mark: text(one.mark),
    boats: list(MOST.boats, boat, one.boats),
    reserves: list(MOST.names, person, one.reserves),
    changed: new Map(list(MOST.names, ([who, was]) => [person(who), text(was)], one.changed)),
  });
  const heats = list(MOST.heats, heat, content.heats);
  const made = new Date(content.made * 60_000);
  demand(heats.length && Number.isFinite(made.getTime()));
  return { title: text(content.title), made, names, heats, news: list(MOST.lines, text, content.news) };
}
