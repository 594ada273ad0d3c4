// Makes the HTML of controls.py interactive. `tell` hears of a "press", for `controls.pressed`, and of a "point" at a word.
export class Controls {
  constructor(element, tell) {
    Object.assign(this, { element, tell });
    const on = (name, selector, handle) =>
      element.addEventListener(name, (event) => {
        const control = event.target.closest(selector);
        if (control) handle(control, event);
      });
    on("click", "button[data-press]", (button) => this.press(button.dataset.press, button.dataset.word ?? button.dataset.draft));
    on("change", "select[data-press]", (menu) => this.press(menu.dataset.press, menu.value));
    on("keydown", "input[data-press]", (field, { key }) => key === "Enter" && this.press(field.dataset.press, field.value));
    // A finger would seem to go on pointing at whatever button comes to lie under it.
    on("pointerover", "[data-word]", (button, event) => event.pointerType === "touch" || tell("point", button.dataset.word));
    on("pointerout", "[data-word]", (_, event) => event.pointerType === "touch" || tell("point", ""));
  }
  press(press, word = "") {
    const question = this.element.querySelector("[data-question]")?.dataset.question;
    this.tell("press", { press, word, question, decision: this.element.dataset.decision });
  }
  // `sketches`, by card, are added to buttons that are there already, so that no click is lost.
  show(html, decision, sketches = {}) {
    if (html !== this.html || decision !== this.element.dataset.decision) this.element.innerHTML = this.html = html;
    this.element.dataset.decision = decision;
    for (const card of this.element.querySelectorAll(".pl-card:not(:has(.pl-sketch))")) {
      if (Object.hasOwn(sketches, card.dataset.word)) card.insertAdjacentHTML("afterbegin", sketches[card.dataset.word]);
    }
  }
}
