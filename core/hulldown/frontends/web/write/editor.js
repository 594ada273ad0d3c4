// A CodeMirror editor for rule files. The server finds problems, completions and meanings; this shows them.
import * as CM from "nicegui-codemirror";

const PAUSE = 120; // milliseconds after the last key before the text is sent
const STYLES = { comment: "note", string: "text", constant: "figure", keyword: "word", storage: "kind", entity: "name" };

function node(parent, style, text) {
  const made = document.createElement("div");
  made.className = style;
  made.textContent = text ?? "";
  return parent ? parent.appendChild(made) : made;
}

// Colours the lines in view by the patterns of the TextMate grammar, the first that matches winning.
function highlighting(patterns) {
  const compiled = (source, flags) => new RegExp(source.replace("(?i)", ""), flags);
  const ready = (list) => list.filter((rule) => rule.match).map((rule) => ({ ...rule, test: compiled(rule.match, "diy") }));
  const block = patterns.find((rule) => rule.begin); // a chapter, in which only references are coloured
  const [code, prose] = [ready(patterns), block && ready(block.patterns)];
  const [begin, end] = block ? [compiled(block.begin, "i"), compiled(block.end)] : [];
  const colour = (line, marks, rules) => {
    for (let at = 0; at < Math.min(line.length, 1000); ) {
      let found;
      const rule = rules.find(({ test }) => ((test.lastIndex = at), (found = test.exec(line.text))));
      for (const [group, { name }] of Object.entries(rule ? (rule.captures ?? { 0: rule }) : {})) {
        const [[from, to] = [], style] = [found.indices[group], STYLES[name.split(".")[0]]];
        if (style && from < to && !name.startsWith("keyword.operator"))
          marks.push(CM.Decoration.mark({ class: `hd-is-${style}` }).range(line.from + from, line.from + to));
      }
      at += found?.[0].length || 1;
    }
  };
  const draw = (view) => {
    const [marks, { doc }] = [[], view.state];
    const [first, last] = [view.viewport.from, view.viewport.to].map((at) => doc.lineAt(at).number);
    for (let number = 1, inside = false; number <= last; number++) {
      const line = doc.line(number);
      const margin = block && end.test(line.text);
      if (margin) inside = begin.test(line.text);
      if (number >= first) colour(line, marks, inside && !margin ? prose : code);
    }
    return CM.Decoration.set(marks, true);
  };
  return CM.EditorView.decorations.of(draw);
}

const underline = CM.StateEffect.define();
const underlines = CM.StateField.define({
  create: () => CM.Decoration.none,
  update: (marks, change) => change.effects.find((effect) => effect.is(underline))?.value ?? marks.map(change.changes),
  provide: (field) => CM.EditorView.decorations.from(field),
});

function underlined(doc, problem) {
  const line = doc.line(Math.min(Math.max(problem.line, 1), doc.lines));
  const start = [...line.text].slice(0, Math.max(problem.column - 1, 0)).join("").length;
  const word = /^\s*("[^"]*"|[\p{L}\p{N}_]+|\S)/du.exec(line.text.slice(start));
  const [from, to] = word ? word.indices[1].map((at) => at + start) : (/\S+(?=\s*$)/d.exec(line.text)?.indices[0] ?? []);
  const marks = [CM.Decoration.line({ class: `hd-${problem.severity} hd-faulty` }).range(line.from)];
  if (from < to) marks.push(CM.Decoration.mark({ class: "hd-underline", problem }).range(line.from + from, line.from + to));
  return marks;
}

// A line under one that ends in a colon is indented further.
const indenting = CM.indentService.of((context, at) => {
  const above = context.lineAt(at, -1).text;
  return above.search(/\S|$/) + (/^[^#]*:\s*$/.test(above) ? 4 : 0);
});

export default {
  template: `<div class="hd-editor"></div>`,
  props: { file: String, text: String, line: Number, locked: Boolean, patterns: Array },
  emits: ["typed", "ask", "stray"],
  mounted() {
    Object.assign(this, { revision: 0, questions: 0, waiting: new Map(), sent: [this.text] });
    const language = { autocomplete: this.complete, commentTokens: { line: "#" }, closeBrackets: { brackets: [] } };
    const accept = (view) => view.dom.querySelector(".cm-tooltip-autocomplete") && CM.runScopeHandlers(view, new KeyboardEvent("keydown", { key: "Enter" }), "editor");
    this.view = new CM.EditorView({
      parent: this.$el,
      doc: this.text,
      extensions: [
        CM.basicSetup,
        CM.keymap.of([{ key: "Tab", run: accept }, CM.indentWithTab, { key: "Mod-s", run: () => true }]),
        CM.indentUnit.of("    "),
        CM.EditorView.lineWrapping,
        CM.EditorState.readOnly.of(this.locked),
        CM.EditorState.languageData.of(() => [language]),
        CM.EditorView.contentAttributes.of({ "aria-label": "The file's text" }),
        CM.EditorView.updateListener.of((update) => {
          this.placed ||= update.selectionSet || update.view.hasFocus;
          if (update.docChanged && !this.following) this.changed();
        }),
        CM.hoverTooltip(this.explain),
        underlines,
        highlighting(this.patterns),
        indenting,
      ],
    });
    if (this.line) this.reveal(this.line);
    if (!this.locked) this.recover();
  },
  unmounted() {
    this.view.destroy();
  },
  methods: {
    // Until the server has stored the text, the browser keeps it, with the versions that the server may hold.
    spare(file, kept) {
      const key = `hulldown unsaved ${file}`;
      try {
        if (kept === undefined) return JSON.parse(localStorage.getItem(key));
        kept ? localStorage.setItem(key, JSON.stringify(kept)) : localStorage.removeItem(key);
      } catch {
        return null; // storage is full or switched off
      }
    },
    recover() {
      if (!window.did_handshake) return setTimeout(this.recover, 20);
      const kept = this.revision ? null : this.spare(this.file);
      if (!kept || kept.text === this.text) return kept && this.spare(this.file, null);
      if (kept.sent.includes(this.text)) this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: kept.text } });
      else this.$emit("stray", kept.text);
    },
    changed() {
      this.revision++;
      this.$el.dataset.saved = false;
      this.spare(this.file, { text: this.view.state.doc.toString(), sent: this.sent });
      clearTimeout(this.timer);
      this.timer = setTimeout(this.send, PAUSE);
    },
    flush() {
      if (this.timer) this.send();
    },
    send() {
      this.timer = clearTimeout(this.timer);
      const text = this.view.state.doc.toString();
      this.sent = [this.sent[0], ...this.sent.slice(1).slice(-8), text];
      this.spare(this.file, { text, sent: this.sent });
      this.$emit("typed", { text, revision: this.revision });
    },
    stored(revision, file) {
      if (revision !== this.revision) return;
      this.sent = [this.view.state.doc.toString()];
      this.$el.dataset.saved = true;
      for (const name of [file, this.file]) this.spare(name, null);
    },
    // Takes up what another window has written, unless something typed here has yet to be stored.
    follow(revision, text) {
      if (revision !== this.revision) return false;
      const [old, now] = [this.view.state.doc.toString(), text.replace(/\r\n?/g, "\n")];
      let from = 0; // what is alike at the start is left alone, and the cursor with it
      while (from < old.length && old[from] === now[from]) from++;
      this.following = true;
      this.view.dispatch({ changes: { from, to: old.length, insert: now.slice(from) } });
      this.following = false;
      this.sent = [this.view.state.doc.toString()];
      return true;
    },
    mark(revision, problems) {
      if (revision !== this.revision) return;
      const marks = problems.flatMap((problem) => underlined(this.view.state.doc, problem));
      this.view.dispatch({ effects: underline.of(CM.Decoration.set(marks, true)) });
    },
    reveal(number) {
      const { doc } = this.view.state;
      const line = doc.line(Math.min(Math.max(number, 1), doc.lines));
      const effects = CM.EditorView.scrollIntoView(line.from, { y: "center" });
      this.view.dispatch({ selection: { anchor: line.to }, effects });
      this.view.focus();
    },
    insert(text) {
      if (this.locked) return;
      if (!this.placed) return this.swap("", text), this.reveal(this.view.state.doc.lines - 1);
      this.view.dispatch(this.view.state.replaceSelection(text));
      this.view.focus();
    },
    // The focus stays where it is, or a phone would raise its keyboard.
    swap(old, text) {
      const now = this.view.state.doc.toString();
      const from = old ? now.indexOf(`\n${old}`) + 1 : now.trimEnd().length;
      if (old && !from) return false;
      const changes = old ? { from, to: from + old.length, insert: text } : { from, to: now.length, insert: `\n\n${text}\n` };
      this.view.dispatch({ changes, selection: { anchor: old ? from : from + 2 } });
      this.view.scrollDOM.scrollTop = this.view.lineBlockAt(from).top - 40;
      return true;
    },

    ask(question, state, at) {
      const [line, number] = [state.doc.lineAt(at), ++this.questions];
      const column = [...line.text.slice(0, at - line.from)].length + 1;
      this.$emit("ask", { number, question, text: state.doc.toString(), line: line.number, column });
      return new Promise((resolve) => this.waiting.set(number, resolve));
    },
    answer(number, topics) {
      this.waiting.get(number)?.(topics);
      this.waiting.delete(number);
    },
    async complete(context) {
      const word = context.matchBefore(/(?<=^(?:remove|replace)\s+\w+\s+)"[^"]*|[\p{L}_][\p{L}\p{N}_]*/u);
      if (this.locked || !(word || context.explicit)) return null;
      const topics = await this.ask("complete", context.state, context.pos);
      // A finished word is offered nothing more, so that Enter starts a new line.
      const unfinished = (text) => !topics.some((topic) => topic.name === text);
      if (!context.explicit && !unfinished(word.text)) return null;
      const options = topics.map((topic, place) => ({
        label: topic.name,
        detail: topic.kind,
        info: [topic.detail, topic.prose].filter(Boolean).join("\n") || undefined,
        boost: -Math.min(place / 10, 99),
      }));
      return { from: word?.from ?? context.pos, options, validFor: (text) => /^\w+$/.test(text) && unfinished(text) };
    },
    async explain(view, at) {
      const dom = node(null, "hd-tip");
      view.state.field(underlines).between(at, at, (_from, _to, { spec: { problem } }) => {
        if (problem) node(dom, "hd-message", problem.message), node(dom, "", problem.hint);
      });
      const word = view.state.wordAt(at);
      for (const topic of dom.firstChild || !word ? [] : await this.ask("hover", view.state, word.from)) {
        node(dom, "hd-code hd-message", topic.detail || topic.name);
        node(dom, "", topic.prose);
        for (const change of topic.changes) node(dom, "hd-where", change);
      }
      return dom.firstChild && { pos: word?.from ?? at, end: word?.to, above: true, create: () => ({ dom }) };
    },
  },
};
