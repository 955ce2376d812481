// What a panel shows of one entry. Text from the tables is only ever set as text.

const { phrases, entries, extras } = JSON.parse(document.getElementById("data").textContent);
const indexOf = new Map([...document.querySelectorAll(".grids button")].map((cell, index) => [cell, index]));

const labelOf = (cell) => cell.getAttribute("aria-label");
const nameOf = (cell) => labelOf(cell).split(": ")[0];

function readEntry(cell) {
  const index = indexOf.get(cell);
  const [move, winningMoves, nodes, seconds, origin, path, bytes, sha256, remarks, sample] = entries[index];
  const { rebuild, lean, strategy, hasBorder, winningFigure } = extras[index] ?? {};
  const [layout, marks, walls, moves, isWhole] = sample ?? [null, [], null, [], 0];
  const readMove = ([name, spots, changes = [], points = 0]) => ({ name, spots, changes, points });
  const [, result, status] = labelOf(cell).match(/.*: (.*) \((.*)\)$/);
  const variant = cell.closest(".variant");
  return {
    name: nameOf(cell), winner: cell.classList[0], result, status,
    move, winningMoves, nodes, seconds, origin: phrases[origin], path, bytes, sha256, remarks, rebuild, lean, strategy,
    ruleChanges: variant.querySelector(".changes")?.textContent,
    definition: cell.querySelector("sub") && variant.querySelector(".definition")?.textContent,
    game: { layout, marks, walls, moves: moves.map(readMove), isWhole, hasBorder, winningFigure },
  };
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const number = (value) => value.toLocaleString("en");
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

function ending({ game, winner, name }) {
  if (winner === "draw") return "The game is drawn.";
  const isWinnersTurn = toneOf(game.moves.length + 1) === winner;
  if (isWinnersTurn && name.split(" ").includes("--misere")) return `The ${winner} player has no move, and so has won.`;
  return `The ${winner} player has won${game.winningFigure ? ", with the outlined figure" : ""}.`;
}

function describe(entry, plies) {
  const { game, move, winner } = entry;
  const { moves, isWhole, walls } = game;
  if (plies === 0) return isWhole && !moves.length && winner !== "open" ? `There is no move. ${ending(entry)}` : "The opening position.";
  const { name } = moves[plies - 1];
  const isNamed = plies === 1 && move !== null;
  const sentences = [isNamed ? `${winner === "first" ? "A winning" : "A best"} first move: ${name}.`
    : `Move ${plies} of ${moves.length}: the ${toneOf(plies)} player plays ${name}.`];
  if (walls) {
    const score = (side) => moves.slice(0, plies).reduce((sum, { points }, at) => sum + (at % 2 === side ? points : 0), 0);
    sentences.push(`Score ${score(0)}–${score(1)}.`);
  }
  if (plies === moves.length) sentences.push(isWhole ? ending(entry) : "The record ends here.");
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
    slider.ariaValueText = `${plies} of ${game.moves.length} moves`;
    controls.forEach((control, at) => (control.ariaDisabled = clamp(plies + jumps[at][2]) === plies));
  }
  slider.oninput = () => show(+slider.value);
  show(1);
  if (!game.moves.length) return game.layout ? [board, caption] : [];
  return [board, caption, element("div", { className: "controls" }, ...controls.slice(0, 2), slider, ...controls.slice(2))];
}

function facts(entry) {
  const file = () => entry.path.split("/").pop();
  const link = (path, text) => element("a", { href: `./${path.split("/").map(encodeURIComponent).join("/")}` }, text);
  const upToSymmetry = entry.winningMoves === "none" ? "" : " (up to symmetry)";
  const lines = [
    ["Status", entry.status],
    entry.lean && ["Second check", "accepted by the checker that is proved in Lean"],
    entry.winningMoves && ["Winning moves", entry.winningMoves.replaceAll(" ", ", ") + upToSymmetry],
    entry.strategy && ["Strategy", link(entry.strategy, "An answer to every move")],
    entry.path && ["Certificate", entry.rebuild ? file() : link(entry.path, file()), `, ${number(entry.bytes)} bytes`],
    entry.sha256 && ["SHA-256", element("code", {}, `${entry.sha256}…`)],
    entry.nodes !== null && ["Cost", `${number(entry.nodes)} ${entry.nodes === 1 ? "node" : "nodes"}`, entry.seconds === null ? "" : `, ${entry.seconds} CPU s`],
    entry.origin && ["Found by", entry.origin],
  ];
  return element("dl", {}, ...lines.filter(Boolean).flatMap(([term, ...value]) => [element("dt", {}, term), element("dd", {}, ...value)]));
}

function howToCheck({ path, rebuild }) {
  if (!path) return "";
  const advice = rebuild ? "To rebuild and check the proof, run in this folder:" : "To check the proof, run in this folder:";
  const commands = [rebuild, `perebor verify ${path}`].filter(Boolean);
  // Each word is a box, so that no line ends in the dashes of a flag.
  const code = (command) => element("code", {}, ...command.split(/( )/).map((word) => (word === " " ? word : element("span", {}, word))));
  return element("div", { className: "commands" }, element("p", {}, advice), ...commands.map(code));
}

function entryPanel(game, entry) {
  const paragraph = (className, text) => (text ? element("p", { className }, text) : "");
  const isUnproved = entry.winner !== "open" && entry.status !== "certified";
  return [
    element("h3", {}, `${game} ${entry.name}`),
    paragraph("changes", entry.ruleChanges),
    element("p", { className: "result" }, `${capitalised(entry.result)}.`,
      isUnproved ? element("span", { className: "unproved" }, ` ${capitalised(entry.status)}.`) : ""),
    paragraph("note", entry.remarks?.replaceAll(". ", ".\n")),
    ...stepper(entry),
    facts(entry),
    howToCheck(entry),
    paragraph("note definition", entry.definition),
  ];
}
