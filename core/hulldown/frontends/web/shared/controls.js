// Every button on every page acts once, however it is tapped. One marked data-repeats counts each tap.
window.hulldown ??= {};
hulldown.bounce ??= 400; // milliseconds within which a second tap is taken for part of the first
{
  const PRESSABLE = "button, [role=button], [role=menuitem], a.q-btn, .q-item--clickable:not([role=option])";
  const guarded = (event) => event.target.closest?.(`:is(${PRESSABLE}):not([data-repeats], [data-repeats] *)`);
  const drop = (event) => (event.preventDefault(), event.stopImmediatePropagation());
  let last = { at: -Infinity };
  let leaving = -Infinity;

  // The first tap may have drawn the button afresh, so it is known by its words.
  addEventListener("click", (event) => {
    const button = guarded(event);
    if (!button) return;
    const tap = { words: button.ariaLabel ?? button.textContent, at: event.timeStamp };
    const again = event.detail > 1 || (tap.words === last.words && tap.at - last.at < hulldown.bounce);
    last = tap;
    if (again || tap.at - leaving < 3000) drop(event);
  }, true);
  addEventListener("keydown", (event) => event.repeat && ["Enter", " "].includes(event.key) && guarded(event) && drop(event), true);
  addEventListener("beforeunload", (event) => (leaving = event.timeStamp));
  addEventListener("pageshow", () => (leaving = -Infinity));
}

// When a page is drawn afresh, the keyboard goes back to the control that it was on.
{
  const CONTROLS = "button, a[href], input, textarea, [tabindex='0']";
  const words = (control) => control.ariaLabel ?? control.textContent;
  const like = (known) => [...document.querySelectorAll(CONTROLS)].filter((control) => words(control) === known);
  let held = null;
  addEventListener("pointerdown", () => (held = null), true);
  addEventListener("keydown", () => {
    const control = document.activeElement;
    if (control.matches(CONTROLS) && !control.closest(".q-menu, .q-dialog, .cm-editor"))
      held = { control, words: words(control), place: like(words(control)).indexOf(control) };
  }, true);
  new MutationObserver(() => {
    if (!held || held.control.isConnected || document.activeElement !== document.body) return;
    const others = like(held.words);
    const control = others[held.place] ?? others.at(-1);
    if (control) (held.control = control).focus({ preventScroll: true });
  }).observe(document.documentElement, { childList: true, subtree: true });
}
