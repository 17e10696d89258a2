// Sorts and filters the table of students. The choices last for as long as the tab is open, so that
// they are still there after a look at one student's report.
"use strict";
const table = document.getElementById("students");
const headings = [...table.tHead.rows[0].cells];
const rows = [...table.tBodies[0].rows];
const filters = Object.fromEntries(["name", "mistake", "status"].map((id) => [id, document.getElementById(id)]));
let sort = { column: 0, sign: 0 };

/** Neither case nor accents count. @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {HTMLTableRowElement} row */
function isWanted(row) {
  const { name, mistake, status } = filters;
  return plain(name.value).split(/\s+/).every((word) => plain(row.dataset.name).includes(word))
    && (!mistake.value || row.dataset.mistakes.split("|").includes(mistake.value))
    && (!status.value || row.dataset.status === status.value);
}

function applySort() {
  const heading = headings[sort.column];
  headings.forEach((other) => other.removeAttribute("aria-sort"));
  heading.setAttribute("aria-sort", sort.sign < 0 ? "descending" : "ascending");
  const text = (row) => row.cells[sort.column].textContent;
  const words = new Intl.Collator(undefined, { numeric: true });
  const compare = heading.className === "number"
    ? (one, other) => (text(one) || -1) - (text(other) || -1)
    : (one, other) => words.compare(text(one), text(other));
  table.tBodies[0].append(...[...rows].sort((one, other) => sort.sign * compare(one, other)));
}

function applyFilters() {
  rows.forEach((row) => (row.hidden = !isWanted(row)));
  const shown = rows.filter((row) => !row.hidden).length;
  document.getElementById("shown").textContent = `${shown} of ${rows.length} shown`;
  document.getElementById("clear").hidden = Object.values(filters).every((filter) => !filter.value);
}

/** A browser may refuse storage to a file. The page then works without it. @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {}
}

function save() {
  const values = Object.values(filters).map((filter) => filter.value);
  withStorage((storage) => storage.setItem(location.pathname, JSON.stringify({ sort, values })));
}

/** @param {string[]} values One for each filter. */
function setFilters(values) {
  Object.values(filters).forEach((filter, at) => {
    filter.value = values[at] ?? "";
    // A regrade may have removed the choice that was saved.
    if (filter.selectedIndex < 0) filter.value = "";
  });
  applyFilters();
  save();
}

headings.forEach((heading, column) => {
  heading.firstChild.onclick = () => {
    sort = { column, sign: heading.getAttribute("aria-sort") === "ascending" ? -1 : 1 };
    applySort();
    save();
  };
});
document.getElementById("filters").oninput = document.getElementById("filters").onchange = () => {
  applyFilters();
  save();
};
document.getElementById("clear").onclick = () => setFilters([]);
for (const link of document.querySelectorAll("a.filter")) link.onclick = () => setFilters(["", link.textContent]);

let saved = null;
withStorage((storage) => (saved = JSON.parse(storage.getItem(location.pathname))));
if (saved) {
  sort = saved.sort;
  applySort();
}
setFilters(saved?.values ?? []);
