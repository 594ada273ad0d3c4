const step = document.getElementById("step");
const log = document.getElementById("log");
const pieces = document.querySelectorAll("#board [data-steps]");

function show(number) {
  step.value = number;
  const now = step.valueAsNumber;
  for (const piece of pieces) {
    piece.setAttribute("display", (BigInt(piece.dataset.steps) >> BigInt(now)) & 1n ? "inline" : "none");
  }
  [...log.children].forEach((item, n) => item.classList.toggle("now", n === now));
  log.scrollTop = log.children[now].offsetTop - log.clientHeight / 2;
}

step.oninput = () => show(step.value);
document.getElementById("back").onclick = () => show(step.valueAsNumber - 1);
document.getElementById("next").onclick = () => show(step.valueAsNumber + 1);
[...log.children].forEach((item, n) => (item.onclick = () => show(n)));
document.getElementById("controls").hidden = false;
show(0);
