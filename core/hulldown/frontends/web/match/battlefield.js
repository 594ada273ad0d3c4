import { Board } from "board";

export default {
  template: `<div class="board"><slot></slot></div>`,
  props: { marks: Object, drags: Array },
  emits: ["pick", "point", "carry"],
  watch: { marks: "mark" },
  mounted() {
    this.board = new Board(this.$el, this.$emit, this.drags);
    this.observer = new MutationObserver(() => this.board.svg !== this.$el.querySelector("svg") && this.mark());
    this.observer.observe(this.$el, { childList: true, subtree: true });
    this.mark();
  },
  unmounted() {
    this.observer.disconnect();
  },
  methods: {
    zoom() {
      this.board.zoom();
    },
    mark() {
      this.board.mark(this.marks);
    },
  },
};
