// Tells the tests, through the console, of each control that a page offers and of each that is used.
// A control goes by its words. Those under one data-control are of a kind, and using any of them will do.
{
  const CONTROLS = `button, a[href], .q-field, .cm-content, .board[class*=drags], [role=tab], [role=checkbox],
    [role=switch], [role=slider], [role=button], [data-press], .q-menu .q-item--clickable:not([role=option])`;
  const PARTS = ["masthead", "picker", "builder"]; // in these, each control counts
  const told = new Set();
  const counted = new WeakSet();

  const wordsOf = (control) => {
    if (control.matches(".board")) return "board";
    if (control.matches(".q-field")) return control.querySelector("[aria-label]")?.ariaLabel ?? control.textContent;
    const plain = control.cloneNode(true);
    for (const icon of plain.querySelectorAll(".q-icon")) icon.remove();
    return control.ariaLabel ?? plain.textContent.trim();
  };
  // An order's buttons are named by the game, so they go by what the page does with them.
  const kindOfOrder = (control) =>
    control.dataset.press && `order: ${control.dataset.press} ${control.closest(".pl-main") ? "main" : control.localName}`;
  const tell = (what, control) => {
    const kind = kindOfOrder(control) ?? control.closest("[data-control]")?.dataset.control;
    const name = PARTS.includes(kind) ? `${kind}: ${wordsOf(control)}` : (kind ?? wordsOf(control));
    const news = JSON.stringify([what, location.pathname, name]);
    if (!told.has(news)) told.add(news), console.debug(`census ${news}`);
  };
  const count = () => {
    for (const control of document.querySelectorAll(CONTROLS)) {
      if (counted.has(control)) continue;
      const idle = control.matches(":disabled, [aria-disabled=true], .q-field--readonly, .q-field .q-icon, .q-chip *");
      if (!idle && control.checkVisibility()) tell("offered", control), counted.add(control);
    }
  };
  let timer, opened;
  new MutationObserver(() => (timer ??= setTimeout(() => ((timer = null), count()), 50))).observe(document, {
    childList: true,
    subtree: true,
    attributeFilter: ["class", "disabled"],
  });
  // Opening a drop-down is not using it, and nor is clicking in a box without typing.
  const used = (event) => {
    count();
    const control = event.target.closest?.(CONTROLS);
    if (event.target.closest?.("[role=option]")) return event.type === "click" && opened && tell("used", opened);
    if (control?.matches(".q-select")) opened = control;
    else if (control?.matches(".q-field, .cm-content, .pl-input") === event.type.endsWith("input")) tell("used", control);
  };
  for (const type of ["pointerdown", "click", "input", "beforeinput"]) addEventListener(type, used, true);
}
