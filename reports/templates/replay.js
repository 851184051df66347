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
    text(centre, text, size) { pen.font = `${size}px system-ui, sans-serif`; pen.fillText(text, ...centre); },
  };
  let request = 0;

  function show(frame) {
    slider.value = frame;
    pen.fillStyle = colour;
    pen.fillRect(0, 0, width, height);
    for (const [kind, ...fields] of [...backdrop, ...replay.frames[slider.value]]) {
      pen.fillStyle = pen.strokeStyle = fields.at(-1);
      pen.beginPath();
      painters[kind](...fields);
    }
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
}
