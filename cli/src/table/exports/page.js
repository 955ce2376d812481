// Gives each game a panel for its chosen entry. Text from the tables is only ever set as text.

const { phrases, entries } = JSON.parse(document.getElementById("data").textContent);
const buttons = [...document.querySelectorAll(".grids button")];
const entryOf = new Map(buttons.map((button, index) => [button, entries[index]]));

function readEntry(button) {
  const [move, winningMoves, nodes, seconds, origin, path, bytes, sha256, remarks, sample] = entryOf.get(button);
  const [layout, marks, walls, moves, isWhole] = sample ?? [null, [], null, [], 0];
  const readMove = ([name, spots, changes = [], points = 0]) => ({ name, spots, changes, points });
  const [name, result] = button.title.split(": ");
  const winner = button.classList[0];
  const status = winner === "open" ? "open" : (button.classList[1] ?? "certified");
  const game = { layout, marks, walls, moves: moves.map(readMove), isWhole };
  return { name, result, winner, status, move, winningMoves, nodes, seconds, origin: phrases[origin], path, bytes, sha256, remarks, game };
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const number = (value) => value.toLocaleString("en");
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

function describe({ game, move, winner }, plies) {
  const { moves, isWhole, walls } = game;
  const ending = winner === "draw" ? "The game is drawn." : `The ${winner} player has won.`;
  if (plies === 0) return isWhole && !moves.length && winner !== "open" ? `There is no move. ${ending}` : "The opening position.";
  const { name } = moves[plies - 1];
  const isNamed = plies === 1 && move !== null;
  const sentences = [isNamed ? `${winner === "first" ? "A winning" : "A best"} first move: ${name}.`
    : `Move ${plies} of ${moves.length}: the ${toneOf(plies)} player plays ${name}.`];
  if (walls) {
    const score = (side) => moves.slice(0, plies).reduce((sum, { points }, at) => sum + (at % 2 === side ? points : 0), 0);
    sentences.push(`Score ${score(0)}–${score(1)}.`);
  }
  if (plies === moves.length) sentences.push(isWhole ? ending : "The record ends here.");
  else if (plies === 1 && winner === "second") sentences.push("Every first move loses.");
  return sentences.join(" ");
}

function stepper(entry) {
  const { game } = entry;
  const board = element("div");
  const caption = element("p", { className: "caption", ariaLive: "polite" });
  const slider = element("input", { type: "range", min: 0, max: game.moves.length, ariaLabel: "Moves of the sample game" });
  const jumps = [["«", "To the start", -Infinity], ["‹", "One move back", -1], ["›", "One move on", 1], ["»", "To the end", Infinity]];
  const clamp = (plies) => Math.max(0, Math.min(game.moves.length, plies));
  const controls = jumps.map(([sign, title, jump]) =>
    element("button", { title, ariaLabel: title, onclick: () => show(+slider.value + jump) }, sign));
  function show(wanted) {
    const plies = (slider.value = clamp(wanted));
    if (game.layout) board.innerHTML = drawBoard(game, plies);
    caption.textContent = describe(entry, plies);
    controls.forEach((control, at) => (control.ariaDisabled = clamp(plies + jumps[at][2]) === plies));
  }
  slider.oninput = () => show(+slider.value);
  show(1);
  if (!game.moves.length) return game.layout ? [board, caption] : [];
  return [board, caption, element("div", { className: "controls" }, ...controls.slice(0, 2), slider, ...controls.slice(2))];
}

function facts(entry) {
  const link = () => element("a", { href: `./${entry.path.split("/").map(encodeURIComponent).join("/")}` }, entry.path.split("/").pop());
  const upToSymmetry = entry.winningMoves === "none" ? "" : " (up to symmetry)";
  const lines = [
    ["Status", entry.status],
    entry.winningMoves && ["Winning moves", entry.winningMoves.replaceAll(" ", ", ") + upToSymmetry],
    entry.path && ["Certificate", link(), `, ${number(entry.bytes)} bytes`],
    entry.sha256 && ["SHA-256", element("code", {}, `${entry.sha256}…`)],
    entry.nodes !== null && ["Cost", `${number(entry.nodes)} nodes, ${entry.seconds} CPU s`],
    entry.origin && ["Found by", entry.origin],
  ];
  return element("dl", {}, ...lines.filter(Boolean).flatMap(([term, ...value]) => [element("dt", {}, term), element("dd", {}, ...value)]));
}

for (const section of document.querySelectorAll("section")) {
  const own = buttons.filter((button) => section.contains(button));
  const panel = section.appendChild(element("aside"));
  const linkTo = (button) => `#${section.id}/${button.title.split(": ")[0].replaceAll(" ", "_")}`;
  const choose = (button) => {
    const entry = readEntry(button);
    own.forEach((other) => (other.ariaCurrent = other === button ? "true" : null));
    panel.replaceChildren(
      element("h3", {}, `${section.id} ${entry.name}`),
      element("p", {}, `${capitalised(entry.result)}.`),
      entry.remarks ? element("p", { className: "note" }, entry.remarks.replaceAll(". ", ".\n")) : "",
      ...stepper(entry),
      facts(entry),
    );
  };
  for (const button of own) {
    button.onclick = () => {
      choose(button);
      history.replaceState(null, "", linkTo(button));
      panel.scrollIntoView({ block: "nearest", behavior: "smooth" });
    };
  }
  // A link names an entry. Failing that, the first rules show their longest game with a winning move.
  const usual = own.filter((button) => section.querySelector(".blocks")?.contains(button));
  const linked = own.find((button) => linkTo(button) === location.hash);
  const interest = ({ winner, move, game }) => game.moves.length + (winner === "first" && move ? 1000 : 0);
  const shown = linked ?? usual.toSorted((one, other) => interest(readEntry(one)) - interest(readEntry(other))).pop();
  if (shown) choose(shown);
  if (linked) addEventListener("load", () => section.scrollIntoView());
}
