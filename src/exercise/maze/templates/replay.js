"use strict";
const element = (id) => document.getElementById(id);
const scenes = JSON.parse(element("scenes").textContent);
const slider = element("slider");
// What each action leaves on its cell, and how to say it.
const ACTIONS = {
  crumb: [".", "drops a crumb on"],
  erase: ["-", "erases the crumb on"],
  flag: ["-", "explores"],
  unflag: [" ", "clears the flag on"],
  dot: [".", "dots"],
  undot: ["-", "wipes the dot from"],
};
const LOOKS = { " ": ["open", ""], "#": ["wall", ""], ".": ["trail", "●"], "-": ["left", "×"] };
/** @typedef { {row: number, col: number} } Cell */
let replay;
let timer = null;

/** @param {Cell | undefined} one @param {Cell} other */
const isAt = (one, other) => one !== undefined && one.row === other.row && one.col === other.col;

/** @param {string} className @param {string | number} text */
function box(className, text) {
  return Object.assign(document.createElement("div"), { className, textContent: text });
}

/** @param {"student" | "reference"} side @param {number} played @param {boolean} differs */
function draw(side, played, differs) {
  const { rows, cols } = replay.window;
  const track = replay[side];
  const squares = track.squares.map((row) => [...row]);
  for (const step of track.steps.slice(0, played)) {
    const row = squares[step.row - rows.start];
    const square = row?.[step.col - cols.start];
    if (square && square !== "#") row[step.col - cols.start] = ACTIONS[step.action][0];
  }
  const now = track.steps[played - 1];
  const width = cols.end - cols.start;
  const label = (number, count) => box("label", count > 14 && number % 5 !== 0 ? "" : number);
  const boxes = [box("label", ""), ...squares[0].map((_, col) => label(cols.start + col, width))];
  squares.forEach((row, down) => {
    boxes.push(label(rows.start + down, squares.length));
    row.forEach((square, across) => {
      const cell = { row: rows.start + down, col: cols.start + across };
      const [look, glyph] = LOOKS[square];
      const frame = isAt(now, cell) ? (differs ? " differs" : " now") : "";
      boxes.push(box(look + frame, isAt(replay.start, cell) ? "S" : glyph));
    });
  });
  const maze = element(side).querySelector(".maze");
  const size = Math.min(48, Math.floor(400 / (Math.max(width, squares.length) + 1)));
  maze.style.gridTemplateColumns = `repeat(${width + 1}, minmax(0, ${size}px))`;
  maze.style.fontSize = `${size / 2}px`;
  maze.replaceChildren(...boxes);

  let words = track.goes_on ? "The rest is not shown." : "No more moves.";
  if (now) words = `It ${ACTIONS[now.action][1]} (${now.row}, ${now.col}).`;
  if (played === 0) words = replay.skipped ? "Earlier moves are already made." : "Before the first move.";
  maze.setAttribute("aria-label", words);
  element(side).querySelector("p").textContent = words;
}

/** @param {number} wanted How many moves to play. */
function show(wanted) {
  const played = Math.max(0, Math.min(wanted, Number(slider.max)));
  const [ours, theirs] = [replay.student, replay.reference].map((track) => track.steps[played - 1]);
  const differs = !(ours && theirs && isAt(ours, theirs) && ours.action === theirs.action);
  slider.value = played;
  draw("student", played, differs);
  draw("reference", played, differs);
  element("code").textContent = ours?.line ? `line ${ours.line}: ${replay.code[ours.line] ?? ""}` : " ";
  element("position").textContent = `move ${replay.skipped + played} of ${replay.skipped + Number(slider.max)}`;
}

/** @param {boolean} isPlaying */
function play(isPlaying) {
  clearInterval(timer);
  timer = null;
  element("play").textContent = isPlaying ? "Pause" : "Play";
  if (!isPlaying) return;
  if (slider.value === slider.max) show(0);
  timer = setInterval(() => (slider.value === slider.max ? play(false) : show(Number(slider.value) + 1)), 300);
}

/** @param {number} position */
function jump(position) {
  play(false);
  show(position);
}

function open() {
  const scene = scenes[element("scene").selectedIndex];
  replay = scene.replay;
  slider.max = Math.max(replay.student.steps.length, replay.reference.steps.length);
  element("words").textContent = scene.words.join("\n");
  element("difference").hidden = replay.opens_at === 0;
  element("cut").textContent = replay.window.is_whole ? "" : "Only a part of this maze is shown.";
  jump(replay.opens_at);
}

const KEYS = {
  ArrowLeft: () => jump(Number(slider.value) - 1),
  ArrowRight: () => jump(Number(slider.value) + 1),
  Home: () => jump(0),
  End: () => jump(Number(slider.max)),
  p: () => play(timer === null),
  d: () => jump(replay.opens_at),
};
element("back").onclick = KEYS.ArrowLeft;
element("forward").onclick = KEYS.ArrowRight;
element("play").onclick = KEYS.p;
element("difference").onclick = KEYS.d;
element("scene").onchange = open;
slider.oninput = () => jump(Number(slider.value));
document.onkeydown = (event) => {
  const action = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
  if (!action || event.target.id === "scene" || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
};
open();
