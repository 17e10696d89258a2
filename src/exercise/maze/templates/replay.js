// Plays the two searches side by side, with the student's source and calls.
/** @param {string} id */
const element = (id) => document.getElementById(id);
const scenes = JSON.parse(element("scenes").textContent);
const slider = element("slider");
const VERBS = { crumb: "drops a crumb on", erase: "erases the crumb on", flag: "explores", unflag: "clears the flag on", dot: "dots", undot: "wipes the dot from" };
let replay;
/** For each side, its moves and what happens between them. @type { Record<string, (Move | Happening)[]> } */
let timelines;
let timer = null;

/** @param {Cell} cell */
const place = (cell) => `(${cell.row}, ${cell.col})`;
/** @param {Move | Happening | undefined} frame @returns {Cell | null | undefined} */
const cellOf = (frame) => (frame?.action ? frame : frame?.cell);

/** @param {Move | Happening} frame */
function describe(frame) {
  const call = replay.calls[frame.call]?.text;
  if (frame.action) return `It ${VERBS[frame.action]} ${place(frame)}.`;
  if (frame.kind === "outside") return `It steps off the edge, to ${place(frame.cell)}.`;
  if (frame.kind === "circle") return `It calls ${call}, again and again.`;
  if (frame.kind === "crash") return `The run breaks off${call ? ` in ${call}` : ""}.`;
  return call ? `It differs here, in ${call}.` : "It differs here.";
}

/** @param {"student" | "reference"} side @param {number} played @param {boolean} differs */
function showSide(side, played, differs) {
  const [track, past] = [replay[side], timelines[side].slice(0, played)];
  const now = timelines[side][played - 1];
  const focus = cellOf(past.findLast(cellOf) ?? timelines[side].find(cellOf)) ?? replay.start;
  const circles = past.at(-1)?.kind === "circle" ? timelines[side].filter((frame) => frame.kind === "circle" && frame.cell) : [];
  const last = now ?? (past.at(-1)?.action ? undefined : past.at(-1));
  const marks = { focus, now: cellOf(last), differs, circle: circles.map(cellOf), isOutside: last?.kind === "outside" };
  const maze = element(side).querySelector(".maze");
  const isWhole = drawBoard(maze, replay, track, past.filter((frame) => frame.action), marks);
  element("cut").textContent = isWhole ? "" : "This maze is large, so each picture shows the part where its search is.";

  let words = track.goes_on ? "The rest is not shown." : "It has ended.";
  if (last) words = describe(last);
  if (played === 0) words = replay.skipped ? "Earlier moves are already made." : "It has not begun.";
  maze.setAttribute("aria-label", words);
  element(side).querySelector("p").textContent = words;
}

/** @param {Move | Happening | undefined} frame */
function showCode(frame) {
  const source = element("source");
  source.querySelector(".lit")?.classList.remove("lit");
  const line = source.children[(frame?.line ?? 0) - 1];
  if (line) {
    line.classList.add("lit");
    source.scrollTop = line.offsetTop - (source.clientHeight - line.offsetHeight) / 2;
  }
  const texts = [];
  let outermost;
  for (let call = replay.calls[frame?.call]; call && texts.length < 12; call = replay.calls[call.caller]) {
    texts.push(call.line ? `${call.text}, from line ${call.line}` : call.text);
    outermost = call;
  }
  if (outermost?.depth) texts.push(`and ${outermost.depth} more`);
  if (!texts.length) texts.push(frame ? "They were not recorded." : "None.");
  element("stack").replaceChildren(...texts.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
}

/** @param {number} wanted How many frames to play. */
function show(wanted) {
  const played = clamp(wanted, 0, Number(slider.max));
  const [ours, theirs] = [timelines.student[played - 1], timelines.reference[played - 1]];
  const differs = !(ours?.action && isAt(ours, theirs) && ours.action === theirs.action) || played === replay.opens_at;
  slider.value = played;
  showSide("student", played, differs);
  showSide("reference", played, differs);
  showCode(ours ?? timelines.student.slice(0, played).at(-1));

  const moves = timelines.student.slice(0, played).filter((frame) => frame.action);
  const step = moves.at(-1)?.step ?? (replay.skipped ? null : 0);
  const isStep = ["crumb", "flag"].includes(ours?.action);
  element("position").textContent = step === null ? "" : step === 0 ? "Before step 1" : `${isStep ? "Step" : "After step"} ${step}`;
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

function openScene() {
  const scene = scenes[element("scene").selectedIndex];
  replay = scene.replay;
  timelines = { student: [...replay.student.steps], reference: replay.reference.steps };
  for (const event of [...replay.events].reverse()) timelines.student.splice(event.after, 0, event);
  slider.max = Math.max(timelines.student.length, timelines.reference.length);
  element("words").textContent = scene.words ?? scene.title;
  element("difference").hidden = replay.opens_at === 0;
  element("goal-name").textContent = replay.drops_crumbs ? "FINISH" : "an exit";
  element("goal-name").previousSibling.dataset.badge = goalBadge(replay);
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
element("scene").onchange = openScene;
slider.oninput = () => jump(Number(slider.value));
window.onresize = () => show(Number(slider.value));
document.onkeydown = (event) => {
  const action = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
  // In a box of text, the keys must still scroll it and select from it.
  const isInText = event.target.closest("pre, ol");
  if (!action || isInText || event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key.length > 1)) return;
  event.preventDefault();
  action();
};
openScene();
