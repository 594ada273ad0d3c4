// Makes the HTML of controls.py interactive. `tell` hears of a "press", for `controls.pressed`, and of a "point" at a word.
export class Controls {
  constructor(element, tell) {
    Object.assign(this, { element, tell });
    const on = (name, selector, handle) =>
      element.addEventListener(name, (event) => {
        const control = event.target.closest(selector);
        if (control) handle(control, event);
      });
    // The first click of a double, or the first stroke of a held key, may have put another side's button in its place.
    on("click", "button[data-press]", ({ dataset }, { detail }) => detail > 1 || this.press(dataset.press, dataset.word ?? dataset.draft));
    on("keydown", "button[data-press]", (_, event) => event.repeat && event.key !== "Tab" && event.preventDefault());
    element.tabIndex = -1;
    addEventListener("keydown", ({ key, repeat }) => {
      const covered = document.querySelector("[aria-modal=true], [role=menu]");
      if (key === "Escape" && !repeat && !covered && element.querySelector(".pl-cancel")?.checkVisibility()) this.press("cancel");
    });
    on("change", "select[data-press]", (menu) => this.press(menu.dataset.press, menu.value));
    on("keydown", "input[data-press]", (field, { key }) => key === "Enter" && this.press(field.dataset.press, field.value));
    // A finger would seem to go on pointing at whatever button comes to lie under it.
    on("pointerover", "[data-word]", (button, event) => event.pointerType === "touch" || tell("point", button.dataset.word));
    on("focusin", "[data-word]:focus-visible", (button) => tell("point", button.dataset.word));
    on("pointerout", "[data-word]", (_, event) => event.pointerType === "touch" || tell("point", ""));
  }
  press(press, word = "") {
    const question = this.element.querySelector("[data-question]")?.dataset.question;
    this.tell("press", { press, word, question, decision: this.element.dataset.decision });
  }
  // The keyboard stays on the same button, if there still is one, and otherwise just before the first.
  redraw(html) {
    const held = this.element.contains(document.activeElement) && document.activeElement;
    this.element.innerHTML = this.html = html;
    if (!held) return;
    const same = (button) => ["press", "word", "draft"].every((key) => button.dataset[key] === held.dataset[key]);
    ([...this.element.querySelectorAll("button:enabled")].find(same) ?? this.element).focus({ preventScroll: true });
  }
  // `sketches`, by card, are added to buttons that are there already, so that no click is lost.
  show(html, decision, sketches = {}) {
    if (html !== this.html || decision !== this.element.dataset.decision) this.redraw(html);
    this.element.dataset.decision = decision;
    for (const card of this.element.querySelectorAll(".pl-card:not(:has(.pl-sketch))")) {
      if (Object.hasOwn(sketches, card.dataset.word)) card.insertAdjacentHTML("afterbegin", sketches[card.dataset.word]);
    }
  }
}
