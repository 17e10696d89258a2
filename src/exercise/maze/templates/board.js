// Draws one search at one moment.
"use strict";
/** @typedef { {row: number, col: number} } Cell */
/** @typedef { Cell & {action: string, way?: string, line: number, call?: number, step: number} } Move */
/** @typedef { {kind: string, cell: Cell | null, line: number, call: number | null} } Happening */
/** @typedef { {start: number, end: number} } Span */

/** What each action leaves on its cell. */
const SQUARES = { crumb: ".", erase: "-", flag: "-", unflag: " ", dot: ".", undot: "-" };
const LOOKS = { " ": "open", "#": "wall", ".": "trail", "-": "left" };
const WAYS = { right: ["→", 0, 1], left: ["←", 0, -1], down: ["↓", 1, 0], up: ["↑", -1, 0] };
const SMALLEST_CELL_PX = 13;
const LARGEST_CELL_PX = 46;

/** @param {Cell | null | undefined} one @param {Cell | null | undefined} other */
const isAt = (one, other) => Boolean(one && other) && one.row === other.row && one.col === other.col;
/** @param {Cell} cell */
const keyOf = (cell) => `${cell.row},${cell.col}`;
/** F for FINISH, or E for an exit. @param {object} replay */
const goalBadge = (replay) => (replay.drops_crumbs ? "F" : "E");
/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/**
 * The squares after these moves, and for each cell the way by which the search last left it.
 * @param {object} replay @param {object} track @param {Move[]} moves
 */
function boardAfter(replay, track, moves) {
  const { rows, cols } = replay.window;
  const squares = track.squares.map((row) => [...row]);
  const squareAt = (cell) => squares[cell.row - rows.start]?.[cell.col - cols.start];
  const exits = new Map();
  const enter = (cell, way) => exits.set(keyOf({ row: cell.row - way[1], col: cell.col - way[2] }), way);
  for (const wanted of ["-", "."]) {
    track.ways.forEach((row, down) => [...row].forEach((arrow, across) => {
      const way = squares[down][across] === wanted && Object.values(WAYS).find(([each]) => each === arrow);
      if (way) enter({ row: rows.start + down, col: cols.start + across }, way);
    }));
  }
  for (const move of moves) {
    if (![undefined, "#"].includes(squareAt(move))) squares[move.row - rows.start][move.col - cols.start] = SQUARES[move.action];
    if (move.way) enter(move, WAYS[move.way]);
  }
  const glyphAt = (cell) => {
    const [square, way] = [squareAt(cell), exits.get(keyOf(cell))];
    const next = way && squareAt({ row: cell.row + way[1], col: cell.col + way[2] });
    if (square === ".") return next === "." || (next === "-" && !replay.drops_crumbs) ? way[0] : "●";
    if (square === "-") return way && !replay.drops_crumbs ? way[0] : "×";
    return "";
  };
  return { squareAt, glyphAt };
}

/** The part of a side that fits, around the focus. @param {Span} side @param {number} focus @param {number} most */
function visiblePart(side, focus, most) {
  const length = Math.min(most, side.end - side.start);
  // It moves in jumps, so that the picture stands still for most moves.
  const jump = Math.ceil(most / 3);
  const start = clamp(Math.round(focus / jump) * jump - Math.floor(length / 2), side.start, side.end - length);
  return { start, end: start + length };
}

/**
 * Gives true if the whole maze fits.
 * @param {HTMLElement} maze @param {object} replay @param {object} track @param {Move[]} moves
 * @param { {focus: Cell, now?: Cell | null, differs: boolean, circle: Cell[], isOutside: boolean} } marks
 */
function drawBoard(maze, replay, track, moves, marks) {
  const room = maze.parentElement.clientWidth;
  const most = clamp(Math.floor(room / (SMALLEST_CELL_PX + 1)) - 2, 7, 25);
  const [rows, cols] = [visiblePart(replay.window.rows, marks.focus.row, most), visiblePart(replay.window.cols, marks.focus.col, most)];
  const { squareAt, glyphAt } = boardAfter(replay, track, moves);
  const goals = new Set(replay.goals.map(keyOf));
  const across = Math.max(cols.end - cols.start, rows.end - rows.start) + 2;
  // A ring around the maze holds its numbers, and a step off its edge.
  const outside = marks.isOutside
    ? { row: clamp(marks.now.row, rows.start - 1, rows.end), col: clamp(marks.now.col, cols.start - 1, cols.end) }
    : null;
  const boxes = [];
  for (let row = rows.start - 1; row <= rows.end; row++) {
    for (let col = cols.start - 1; col <= cols.end; col++) {
      const [cell, box] = [{ row, col }, document.createElement("div")];
      const [inRows, inCols] = [row >= rows.start && row < rows.end, col >= cols.start && col < cols.end];
      if (isAt(outside, cell)) {
        Object.assign(box, { className: "outside differs", textContent: "✗" });
      } else if (inRows && inCols) {
        const isCircled = marks.circle.some((each) => isAt(each, cell));
        Object.assign(box, { className: isCircled ? "circle" : LOOKS[squareAt(cell)], textContent: isCircled ? "↻" : glyphAt(cell) });
        const badge = isAt(replay.start, cell) ? "S" : goals.has(keyOf(cell)) && goalBadge(replay);
        if (badge) box.dataset.badge = badge;
        box.classList.toggle("goal", goals.has(keyOf(cell)));
        box.classList.toggle("start", badge === "S");
        if (isAt(marks.now, cell)) box.classList.add(marks.differs ? "differs" : "now");
      } else {
        const number = inCols && row < rows.start ? col : inRows && col < cols.start ? row : null;
        const isCrowded = (across > 12 || number > 99) && number % 5 !== 0;
        Object.assign(box, { className: "label", textContent: isCrowded ? "" : number ?? "" });
      }
      boxes.push(box);
    }
  }
  const size = Math.min(LARGEST_CELL_PX, Math.floor(room / across) - 1);
  maze.style.gridTemplateColumns = `repeat(${cols.end - cols.start + 2}, ${size}px)`;
  maze.style.fontSize = `${Math.max(9, size * 0.6)}px`;
  maze.replaceChildren(...boxes);
  return replay.window.is_whole && Math.max(track.squares.length, track.squares[0].length) <= most;
}
