const SMALLEST_TEXT = 11; // pixels on the screen

for (const figure of document.querySelectorAll(".replay")) {
  const find = selector => figure.querySelector(selector);
  const replay = JSON.parse(find("script").textContent), { width, height, colour, backdrop } = replay.stage;
  const canvas = find("canvas"), slider = find("input"), button = find(".play"), caption = find("output");
  const zoom = Math.max(2, devicePixelRatio), last = replay.frames.length - 1;
  Object.assign(canvas, { width: width * zoom, height: height * zoom });
  const pen = canvas.getContext("2d");
  pen.scale(zoom, zoom);
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });

  const trace = points => points.forEach(point => pen.lineTo(...point));
  const painters = {
    polygon(points) { trace(points); pen.fill(); },
    circle(centre, radius) { pen.arc(...centre, radius, 0, 2 * Math.PI); pen.fill(); },
    line(points, lineWidth) { trace(points); pen.lineWidth = lineWidth; pen.stroke(); },
    text: write,
  };
  const spare = document.createElement("p"); // for texts that have no room in a small picture
  spare.className = "muted";
  canvas.after(spare);
  let request = 0, smallest = 0, written = [], unwritten = [];

  // Text does not shrink with the picture beyond what can be read.
  function write([x, y], text, size) {
    if (!text) return;
    pen.font = `${Math.max(size, smallest)}px system-ui, sans-serif`;
    const reach = pen.measureText(text).width / 2, rise = Math.max(size, smallest) / 2;
    if (size < smallest) {
      x = Math.min(Math.max(x, reach), width - reach);
      y = Math.min(Math.max(y, rise), height - rise);
      const meets = other => Math.abs(other.x - x) < other.reach + reach && Math.abs(other.y - y) < other.rise + rise;
      if (2 * reach > width || written.some(meets)) return unwritten.push(text);
    }
    written.push({ x, y, reach, rise });
    pen.fillText(text, x, y);
  }

  function show(frame) {
    slider.value = frame;
    smallest = SMALLEST_TEXT * width / (canvas.clientWidth || width);
    written = [];
    unwritten = [];
    pen.fillStyle = colour;
    pen.fillRect(0, 0, width, height);
    for (const [kind, ...fields] of [...backdrop, ...replay.frames[slider.value]]) {
      pen.fillStyle = pen.strokeStyle = fields.at(-1);
      pen.beginPath();
      painters[kind](...fields);
    }
    spare.textContent = unwritten.join(" · ");
    spare.hidden = !unwritten.length;
    caption.textContent = replay.captions[slider.value];
  }

  function pause() {
    cancelAnimationFrame(request);
    request = 0;
    button.textContent = "Play";
    caption.ariaLive = "polite";
  }

  function play() {
    const from = +slider.value === last ? 0 : +slider.value, began = performance.now();
    button.textContent = "Pause";
    caption.ariaLive = "off";
    (function advance() {
      show(from + Math.floor((performance.now() - began) / 1000 * replay.frames_per_second));
      if (+slider.value < last) request = requestAnimationFrame(advance);
      else pause();
    })();
  }

  button.onclick = () => (request ? pause() : play());
  const jump = steps => () => { pause(); show(+slider.value + steps); };
  find(".back").onclick = jump(-1);
  find(".forward").onclick = jump(1);
  slider.oninput = jump(0);
  show(0);
  new ResizeObserver(() => requestAnimationFrame(() => show(slider.value))).observe(canvas);
}
