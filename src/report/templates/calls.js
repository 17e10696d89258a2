// Choosing a call lights the lines of its call and of its return.
for (const pair of document.querySelectorAll(".calls")) {
  const calls = pair.querySelectorAll(".tree button");
  const lines = [...pair.querySelectorAll(".source div")];
  // Unlike scrollIntoView, this leaves the page itself where it is.
  const centre = (item) => {
    if (item) item.parentNode.scrollTop = item.offsetTop - item.parentNode.clientHeight / 2;
  };
  const choose = (call) => {
    for (const other of calls) other.setAttribute("aria-pressed", other === call);
    for (const line of lines) {
      line.classList.toggle("called", line.dataset.line === call.dataset.called);
      line.classList.toggle("returned", line.dataset.line === call.dataset.returned);
    }
    centre(pair.querySelector(".returned") ?? pair.querySelector(".called"));
  };
  for (const call of calls) call.addEventListener("click", () => choose(call));
  const wrong = pair.querySelector(".tree mark")?.parentNode;
  if (wrong) choose(wrong);
  centre(wrong);
  centre(pair.querySelector(".marked"));
}
