// All the cells of a game are one stop of the Tab key, and other keys move among them.

// The nearest cell of the nearest line above (-1) or below (1), as the cells lie on the screen.
function cellAcrossLines(cells, from, direction) {
  const start = from.getBoundingClientRect();
  let [nearest, least] = [from, Infinity];
  for (const cell of cells) {
    const { top, left } = cell.getBoundingClientRect();
    const ahead = direction * (top - start.top);
    const distance = 10 * ahead + Math.abs(left - start.left);
    if (ahead > start.height / 2 && distance < least) [nearest, least] = [cell, distance];
  }
  return nearest;
}

const gridOf = (cell) => cell.closest(".blocks > *");

function cellAfterKey(cells, from, key) {
  const cellsIn = (part) => (part ? [...part.querySelectorAll("button")] : [from]);
  const grids = [...new Set(cells.map(gridOf))];
  const moves = {
    ArrowLeft: () => cells[cells.indexOf(from) - 1] ?? from,
    ArrowRight: () => cells[cells.indexOf(from) + 1] ?? from,
    ArrowUp: () => cellAcrossLines(cells, from, -1),
    ArrowDown: () => cellAcrossLines(cells, from, 1),
    Home: () => cellsIn(from.closest("tr, ul"))[0],
    End: () => cellsIn(from.closest("tr, ul")).at(-1),
    PageUp: () => cellsIn(grids[grids.indexOf(gridOf(from)) - 1])[0],
    PageDown: () => cellsIn(grids[grids.indexOf(gridOf(from)) + 1])[0],
  };
  return moves[key]?.();
}

// Gives the function that makes a cell the stop.
function shareTabStop(section, cells) {
  let stop;
  const setStop = (cell) => {
    if (stop) stop.tabIndex = -1;
    (stop = cell).tabIndex = 0;
  };
  // A box that scrolls would be a stop of its own.
  for (const box of section.querySelectorAll(".scroll")) box.tabIndex = -1;
  for (const cell of cells) {
    cell.tabIndex = -1;
    cell.onfocus = () => setStop(cell);
    cell.onkeydown = (event) => {
      const target = !(event.altKey || event.ctrlKey || event.metaKey) && cellAfterKey(cells, cell, event.key);
      if (!target) return;
      event.preventDefault();
      target.focus();
    };
  }
  return setStop;
}
