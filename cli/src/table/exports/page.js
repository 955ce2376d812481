// Gives each game a panel, and keeps the panels in step with the address: #GAME/SIZE_OPTIONS.

const narrow = matchMedia("(max-width: 54rem)");
const calm = matchMedia("(prefers-reduced-motion: reduce)");

class Game {
  constructor(section) {
    this.section = section;
    this.name = section.id;
    this.cells = [...section.querySelectorAll("button")];
    this.panel = section.appendChild(element("aside", { ariaLabel: `The chosen entry of ${this.name}` }));
    this.panel.addEventListener("keydown", ({ key }) => key === "Escape" && this.chosen?.focus());
    this.setTabStop = shareTabStop(section, this.cells);
    for (const cell of this.cells) {
      cell.title = labelOf(cell);
      cell.onclick = () => this.pick(cell);
    }
    // Until a link or the reader chooses, the first rules show their longest game with a winning move,
    // of those whose proof is here.
    const interest = ({ winner, move, game, status }) =>
      game.moves.length + (winner === "first" && move ? 1000 : 0) + (status === "certified" ? 2000 : 0);
    const usual = this.cells.filter((cell) => cell.closest(".variant") === this.cells[0].closest(".variant"));
    this.showcase = usual.map((cell) => [interest(readEntry(cell)), cell]).sort(([one], [other]) => one - other).pop()?.[1];
    this.show(this.showcase);
  }

  isCalled(name) {
    return name !== "" && [this.name, ...this.section.dataset.aliases.split(" ")].includes(name.toLowerCase());
  }

  // Reads a name as the command line does, where 20 may stand for 20x20. Dashes may be left out.
  find(name) {
    const words = (text) => text.split(/[\s_/]+/).filter(Boolean).map((word) => word.replace(/^--/, ""));
    const [size = "", ...options] = words(name.replaceAll("misère", "misere"));
    const plain = size.toLowerCase().replaceAll("×", "x");
    const squared = plain.split("+").map((term) => (/^\d+$/.test(term) ? `${term}x${term}` : term)).join("+");
    const named = (size) => this.cells.find((cell) => words(nameOf(cell)).join(" ") === [size, ...options].join(" "));
    return named(plain) ?? named(squared);
  }

  // With no cell, the panel holds the message.
  show(cell, message = "This table has no entries.") {
    if (cell && cell === this.chosen) return;
    this.chosen?.removeAttribute("aria-current");
    this.chosen = cell;
    if (cell) {
      cell.setAttribute("aria-current", "true");
      this.setTabStop(cell);
    }
    this.panel.replaceChildren(...(cell ? entryPanel(this.name, readEntry(cell)) : [element("p", { className: "notice", role: "alert" }, message)]));
    this.placePanel();
  }

  placePanel() {
    if (!narrow.matches) this.section.append(this.panel);
    else if (this.chosen) gridOf(this.chosen).after(this.panel);
    else this.section.querySelector("details").after(this.panel);
  }

  pick(cell) {
    const address = `#${this.name}/${encodeURI(nameOf(cell).replaceAll(" ", "_"))}`;
    if (address !== location.hash) history.pushState(null, "", address);
    this.show(cell);
    announce(`${this.name} ${nameOf(cell)}`);
    if (narrow.matches) this.reveal();
    else this.panel.scrollIntoView({ block: "nearest", behavior: calm.matches ? "instant" : "smooth" });
  }

  // Brings the chosen cell and its panel into view. If they do not fit together, the panel wins.
  reveal() {
    const { section, chosen, panel } = this;
    if (!narrow.matches || !chosen) {
      section.scrollIntoView();
      (chosen ?? panel).scrollIntoView({ block: "nearest", inline: "nearest" });
      return;
    }
    // This also scrolls a wide grid sideways.
    chosen.scrollIntoView();
    for (const top of [gridOf(chosen), chosen, panel]) {
      top.scrollIntoView();
      if (panel.getBoundingClientRect().top < 0.6 * innerHeight) break;
    }
  }
}

const games = [...document.querySelectorAll("section")].map((section) => new Game(section));
const notice = element("p", { className: "notice", role: "alert" });
const pageTitle = document.title;
document.querySelector("main").prepend(notice);

// The title names the entry in the history and in bookmarks.
function announce(entry, message = "") {
  document.title = entry ? `${entry} · ${pageTitle}` : pageTitle;
  notice.textContent = message;
}

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function followAddress() {
  const [, name, entry] = decoded(location.hash).match(/^#?([^/]*)\/?(.*)$/s);
  const game = games.find((game) => game.isCalled(name));
  if (!game) {
    games.forEach((game) => game.show(game.showcase));
    announce(null, location.hash && `These tables have no game “${name}”.`);
    if (location.hash) notice.scrollIntoView();
  } else if (!entry) {
    game.show(game.showcase);
    announce(game.name);
    game.section.scrollIntoView();
  } else {
    const cell = game.find(entry);
    game.show(cell, `These tables have no entry “${game.name} ${entry.replaceAll("_", " ")}”. Choose a cell to see another.`);
    announce(cell ? `${game.name} ${nameOf(cell)}` : game.name);
    cell?.focus({ preventScroll: true });
    game.reveal();
  }
}

narrow.onchange = () => games.forEach((game) => game.placePanel());
addEventListener("hashchange", followAddress);
followAddress();
// The browser does its own scrolling while it loads.
addEventListener("load", () => location.hash && followAddress());
