import { Controls } from "controls";

export default {
  template: `<div></div>`,
  props: { html: String, decision: String, sketches: Object },
  emits: ["press", "point"],
  watch: { html: "show", decision: "show", sketches: "show" },
  mounted() {
    this.controls = new Controls(this.$el, this.$emit);
    this.show();
  },
  methods: {
    show() {
      this.controls.show(this.html, this.decision, this.sketches);
    },
  },
};
