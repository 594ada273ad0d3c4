const step = document.getElementById("step");
const log = document.getElementById("log");
const lists = [log, document.getElementById("frames")].filter(Boolean);

function show(number) {
  step.value = number;
  const now = step.valueAsNumber;
  for (const list of lists) [...list.children].forEach((item, n) => item.classList.toggle("now", n === now));
  log.scrollTop = log.children[now].offsetTop - log.clientHeight / 2;
}

step.oninput = () => show(step.value);
document.getElementById("back").onclick = () => show(step.valueAsNumber - 1);
document.getElementById("next").onclick = () => show(step.valueAsNumber + 1);
[...log.children].forEach((item, n) => (item.onclick = () => show(n)));
document.getElementById("controls").hidden = false;
show(0);
