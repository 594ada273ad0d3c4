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

hulldown.refocus = (id, label) =>
  setTimeout(() => {
    if (document.activeElement !== document.body) return;
    getHtmlElement(id)?.querySelector(`[aria-label="${CSS.escape(label)}"]`)?.focus({ preventScroll: true });
  });
