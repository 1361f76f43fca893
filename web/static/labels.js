// Chooses which names of a figure fit at its present size and zoom, and on which side of their marks.
"use strict";

function nameFitter(trace, fontFamily) {
  const size = trace.textfont.size;
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = `${size}px ${fontFamily}`;
  const decoder = new DOMParser().parseFromString(`<p>${trace.text.join("<p>")}`, "text/html");
  const names = [...decoder.querySelectorAll("p")].map((paragraph, index) => ({
    id: trace.customdata[index],
    x: trace.x[index],
    y: trace.y[index],
    text: trace.text[index],
    plain: paragraph.textContent,
    width: pen.measureText(paragraph.textContent).width,
  }));
  const LEADING = 30; // These may cover other marks, so that a crowded region is not left nameless.
  const MOST_SHOWN = 400;
  const MOST_AVOIDED = 1000;
  const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

  // `diameters` has the marks that are showing, by id. The name `first` is placed before all others.
  function fit(xaxis, yaxis, diameters, first) {
    const inside = (box) => box[0] >= 0 && box[1] >= 0 && box[2] <= xaxis._length && box[3] <= yaxis._length;
    const visible = names
      .filter((name) => diameters.has(name.id))
      .map((name) => ({ ...name, left: xaxis.l2p(name.x), top: yaxis.l2p(name.y), radius: diameters.get(name.id) / 2 }))
      .filter(({ left, top }) => inside([left, top, left, top]))
      .sort((a, b) => (b.id === first) - (a.id === first));
    const marks = visible
      .slice(0, MOST_AVOIDED)
      .map(({ left, top, radius }) => [left - radius + 1, top - radius + 1, left + radius - 1, top + radius - 1]);
    const taken = [];
    const shown = [];
    for (const name of visible) {
      const { left, top, width } = name;
      const [across, down, half] = [name.radius + 3, name.radius + size / 2 + 2, size / 2 + 1];
      const free = [
        [left + across + width / 2, top],
        [left - across - width / 2, top],
        [left, top - down],
        [left, top + down],
      ]
        .map(([x, y]) => [x - width / 2 - 2, y - half, x + width / 2 + 2, y + half])
        .filter((box) => inside(box) && !taken.some((other) => overlap(box, other)));
      const box = free.find((each) => !marks.some((mark) => overlap(each, mark))) ?? (shown.length < LEADING && free[0]);
      if (!box) continue;
      taken.push(box);
      shown.push({ x: xaxis.p2l((box[0] + box[2]) / 2), y: yaxis.p2l((box[1] + box[3]) / 2), name });
      if (shown.length === MOST_SHOWN) break;
    }
    return {
      x: [shown.map(({ x }) => x)],
      y: [shown.map(({ y }) => y)],
      text: [shown.map(({ name }) => (name.id === first ? `<b>${name.text}</b>` : name.text))],
    };
  }

  function find(typed) {
    const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
    return names.find((name) => fold(name.plain).includes(fold(typed)));
  }

  return { fit, find };
}
