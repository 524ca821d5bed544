// One plotly.js for all charts of a page. A page with no kernel sets `explorerPlotly.plotly` itself.
// Otherwise the kernel sends it in compressed pieces, each on request, so that an answer to a
// slider never queues behind more than a few of them.

const PIECES_IN_FLIGHT = 2;
// If the chart that is fetching hears nothing for this long, its kernel may be busy or gone.
const SILENCE_MS = 3000;

const library = (globalThis.explorerPlotly ??= {});

async function installPlotly(pieces) {
  const unzip = (piece) => new Response(new Blob([piece]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  const source = await Promise.all(pieces.map(unzip));
  const parts = ["const module = { exports: {} }, define = undefined;\n", ...source, "\nexport default module.exports;"];
  const url = URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
  library.plotly = (await import(url)).default;
  URL.revokeObjectURL(url);
}

// Return a function for a chart to call while it waits. It fetches plotly.js unless another chart is.
function plotlyLoader(model, listen) {
  let pieces = null;
  let [asked, received] = [0, 0];
  const ask = () => model.send({ event: "plotly", piece: asked++ });
  listen("msg:custom", (message, [content]) => {
    if (message.event !== "plotly" || !pieces || pieces[message.piece] || library.plotly) return;
    pieces[message.piece] = content;
    library.heard = performance.now();
    if (asked < message.pieces) ask();
    if (++received < message.pieces) return;
    library.heard = Infinity;
    installPlotly(pieces.splice(0));
  });
  return () => {
    if (pieces || performance.now() - library.heard < SILENCE_MS) return;
    [pieces, library.heard] = [[], performance.now()];
    while (asked < PIECES_IN_FLIGHT) ask();
  };
}
