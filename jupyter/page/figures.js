// Puts a live plot in each still's place, where there is room for one. Phones and print keep the stills.
const LEAST_WIDTH = 700;
const figures = JSON.parse(document.getElementById("fallow-figures").textContent);
const places = document.querySelectorAll("fallow-figure");

async function loadPlotly() {
  const bytes = Uint8Array.from(atob(document.getElementById("fallow-plotly").textContent), (c) => c.charCodeAt(0));
  const script = document.createElement("script");
  script.text = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
  document.body.append(script);
}

function fitted(figure, room) {
  // In a notebook, a figure follows its cell and keeps its own size under meta.
  const { width = room, height } = { ...figure.layout, ...figure.layout?.meta };
  const layout = { ...structuredClone(figure.layout), width: Math.min(width, room), height, autosize: false };
  // A swipe must scroll the page. The plot's own buttons still zoom.
  if (matchMedia("(any-pointer: coarse)").matches) layout.dragmode = false;
  if (room < LEAST_WIDTH) layout.legend = { orientation: "h", y: -0.2, yanchor: "top" };
  return { ...figure, layout };
}

async function draw(place, figure) {
  const room = place.clientWidth;
  if (room === 0 || room === place.drawnFor) return;
  place.drawnFor = room;
  place.querySelector(".js-plotly-plot")?.remove();
  if (room < LEAST_WIDTH && place.querySelector("picture")) return;
  if (!window.Plotly) await loadPlotly();
  const plot = place.appendChild(document.createElement("div"));
  try {
    await Plotly.newPlot(plot, fitted(figure, room));
  } catch (fault) {
    plot.remove();
    throw fault;
  }
}

// One figure at a time, with a pause after each, so that the page scrolls meanwhile and a fault spares the others.
let queue = Promise.resolve();
places.forEach((place, i) =>
  new ResizeObserver(() => {
    queue = queue.then(() => draw(place, figures[i])).catch(console.error).then(() => new Promise((go) => setTimeout(go)));
  }).observe(place),
);
