// Draws the figures that web/figures.py defines, and adds cards, keys, zoom and saving. The report uses it too.
"use strict";

(() => {
  const KINDS = ["artist", "painting", "style"];
  const embedded = JSON.parse(document.getElementById("cards")?.textContent ?? "null");
  const card = Object.assign(document.createElement("div"), { className: "card", hidden: true, role: "status" });
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const fetched = new Map();
  let pointed = null;

  function about({ kind, id }) {
    const key = `${kind} ${id}`;
    if (embedded) return embedded[key];
    if (!fetched.has(key)) {
      fetched.set(key, fetch(`/cards/${kind}?${new URLSearchParams({ id })}`).then((reply) => reply.json()));
    }
    return fetched.get(key);
  }

  async function showCard(mark, x, y) {
    pointed = mark;
    const { title, line, image } = await about(mark);
    if (pointed !== mark) return;
    card.replaceChildren(
      image ? make("img", { src: image, alt: "" }) : "",
      make("strong", { textContent: title }),
      make("span", { className: "line", textContent: mark.remark ?? line }),
    );
    card.hidden = false;
    const beside = (at, length, room) => Math.max(4, at + 16 + length < room ? at + 16 : Math.min(at, room) - 16 - length);
    card.style.left = `${beside(x, card.offsetWidth, innerWidth)}px`;
    card.style.top = `${beside(y, card.offsetHeight, innerHeight)}px`;
  }

  function hideCard() {
    pointed = null;
    card.hidden = true;
  }

  async function open(mark) {
    const { url } = await about(mark);
    if (url) location.assign(url);
  }

  function markAt({ data, customdata, pointNumber }) {
    if (!KINDS.includes(data.meta)) return null;
    const [row, column] = [pointNumber].flat();
    const id = data.type === "heatmap" ? data.customdata[row][column] : customdata;
    return { kind: data.meta, id, remark: data.hovertext?.[row][column] };
  }

  const asShapes = (traces) => traces.map((each) => (each.type === "scattergl" ? { ...each, type: "scatter" } : each));

  class Plate {
    constructor(element) {
      this.element = element;
      this.plot = element.querySelector(".plot");
      this.step = -1;
    }

    async draw() {
      const { data, layout } = JSON.parse(this.element.querySelector("script").textContent);
      this.home = structuredClone(layout);
      this.labels = data.findIndex((trace) => trace.meta === "labels");
      if (this.labels >= 0) {
        this.names = nameFitter(data[this.labels], layout.font.family);
        data[this.labels] = { ...data[this.labels], x: [], y: [], text: [], customdata: null };
      }
      this.plot.style.minWidth = `${layout.meta.leastWidth}px`;
      // A finger must be able to scroll past the figure; the zoom buttons turn dragging on.
      if (matchMedia("(pointer: coarse)").matches && !layout.scene) layout.dragmode = false;
      const flat = data.some((trace) => trace.type === "scattergl") && !make("canvas").getContext("webgl");
      await Plotly.newPlot(this.plot, flat ? asShapes(data) : data, layout, {
        displayModeBar: false,
        responsive: true,
        showTips: false,
      });
      await this.fitNames();
      // On a phone, a map that scrolls sideways opens at its middle.
      const scroller = this.plot.parentElement;
      if (layout.yaxis?.scaleanchor) scroller.scrollLeft = (scroller.scrollWidth - scroller.clientWidth) / 2;
      this.listen();
      this.element.dataset.drawn = "";
    }

    listen() {
      const { plot, element } = this;
      let pointer = [0, 0];
      let pressed = pointer;
      plot.addEventListener("pointermove", (event) => (pointer = [event.clientX, event.clientY]), true);
      plot.addEventListener("pointerdown", (event) => (pressed = pointer = [event.clientX, event.clientY]), true);
      plot.on("plotly_hover", ({ points }) => markAt(points[0]) && showCard(markAt(points[0]), ...pointer));
      plot.on("plotly_unhover", hideCard);
      if (this.home.scene) {
        // In 3D, Plotly calls the start of a drag a click.
        plot.addEventListener("click", () => pointed && String(pressed) === String(pointer) && open(pointed), true);
      } else {
        plot.on("plotly_click", ({ points }) => markAt(points[0]) && open(markAt(points[0])));
      }
      plot.on("plotly_relayout", () => this.fitNames());
      plot.on("plotly_restyle", ([change]) => "visible" in change && this.fitNames());
      plot.addEventListener("keydown", (event) => this.press(event));
      for (const name of ["blur", "pointerleave"]) plot.addEventListener(name, hideCard);
      element.querySelector("[data-find]")?.addEventListener("change", ({ target }) => this.find(target));
      element.querySelector(".tools").addEventListener("click", ({ target: { dataset } }) => {
        if (dataset.save) this.save(dataset.save);
        if (dataset.zoom) this.zoom(Number(dataset.zoom));
        if ("reset" in dataset) this.zoomTo(this.home.xaxis.range, this.home.yaxis.range, "zoom");
      });
    }

    get showing() {
      return this.plot._fullData.filter((trace) => KINDS.includes(trace.meta) && trace.visible === true);
    }

    fitNames() {
      if (!this.names) return null;
      const sized = this.showing.flatMap((trace) => trace.customdata.map((id, at) => [id, trace.marker.size[at]]));
      const { xaxis, yaxis } = this.plot._fullLayout;
      return Plotly.restyle(this.plot, this.names.fit(xaxis, yaxis, new Map(sized), this.found), [this.labels]);
    }

    zoomTo(across, down, dragmode = "pan") {
      return Plotly.relayout(this.plot, { "xaxis.range": [...across], "yaxis.range": [...down], dragmode });
    }

    zoom(factor, centre = [], layout = this.plot._fullLayout) {
      const ranges = [layout.xaxis.range, layout.yaxis.range].map(([low, high], axis) => {
        const middle = centre[axis] ?? (low + high) / 2;
        return [middle - (factor * (high - low)) / 2, middle + (factor * (high - low)) / 2];
      });
      return this.zoomTo(...ranges);
    }

    async find(field) {
      const name = field.value.trim() && this.names.find(field.value.trim());
      this.found = name?.id;
      field.setCustomValidity(field.value.trim() && !name ? "No such artist is in this figure." : "");
      field.reportValidity();
      if (!name) return;
      await this.zoom(0.3, [name.x, name.y], this.home);
      this.reveal({ kind: "artist", id: name.id, x: name.x, y: name.y });
    }

    // Every mark in view, from left to right.
    marks() {
      const { xaxis, yaxis } = this.plot._fullLayout;
      const within = (axis, at) => !axis || (axis.l2p(at) >= 0 && axis.l2p(at) <= axis._length);
      return this.showing
        .flatMap((trace) =>
          trace.customdata.map((id, at) =>
            trace.type === "heatmap"
              ? { kind: trace.meta, id: id[at], x: at, y: at, remark: trace.hovertext[at][at] }
              : { kind: trace.meta, id, x: trace.x[at], y: trace.y[at] },
          ),
        )
        .filter(({ x, y }) => within(xaxis, x) && within(yaxis, y))
        .sort((a, b) => a.x - b.x);
    }

    press(event) {
      const move = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
      if (event.key === "Escape") hideCard();
      if (event.key === "Enter" && pointed) open(pointed);
      const marks = move ? this.marks() : [];
      if (!marks.length) return;
      event.preventDefault();
      this.step = (Math.max(this.step + move, -1) + marks.length) % marks.length;
      this.reveal(marks[this.step]);
    }

    reveal(mark) {
      const { xaxis, yaxis } = this.plot._fullLayout;
      const [x, y] = xaxis ? [xaxis._offset + xaxis.l2p(mark.x), yaxis._offset + yaxis.l2p(mark.y)] : [0, 0];
      const top = this.plot.getBoundingClientRect().top + y;
      if (top < 0 || top > innerHeight) scrollBy(0, top - innerHeight / 2);
      const box = this.plot.getBoundingClientRect();
      showCard(mark, box.left + x, box.top + y);
    }

    // What is on the screen, with its zoom and its names. Points drawn by WebGL become shapes in an SVG.
    save(format) {
      const { data, layout, clientWidth: width, clientHeight: height } = this.plot;
      const options = { format, width, height, scale: format === "png" ? 3 : 1, filename: this.element.dataset.name };
      return Plotly.downloadImage(layout.scene ? this.plot : { data: asShapes(data), layout }, options);
    }
  }

  // A report has many figures, so each is drawn when it comes near.
  const watcher = new IntersectionObserver(
    (entries) => {
      for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        watcher.unobserve(target);
        new Plate(target).draw();
      }
    },
    { rootMargin: "1500px" },
  );
  const watch = () => document.querySelectorAll(".plate").forEach((plate) => watcher.observe(plate));
  document.body.append(card);
  document.addEventListener("arrived", watch);
  watch();
})();
