// Draws the figures that charts.py describes, in the colours of the current theme.
"use strict";

function drawCharts() {
  const style = getComputedStyle(document.body);
  const themed = (_key, value) => (String(value).startsWith("--") ? style.getPropertyValue(value) : value);
  const axis = { gridcolor: "--rule", zeroline: false, zerolinecolor: "--muted", fixedrange: true, automargin: true };
  const defaults = {
    paper_bgcolor: "--paper",
    plot_bgcolor: "--paper",
    font: { family: style.fontFamily, size: 12, color: "--muted" },
    hoverlabel: { bgcolor: "--panel", bordercolor: "--rule", font: { color: "--ink" } },
    margin: { l: 8, r: 12, t: 8, b: 8 },
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom", traceorder: "normal" },
    xaxis: axis,
    yaxis: { ...axis, ticklabelstandoff: 6 },
  };
  const template = { layout: JSON.parse(JSON.stringify(defaults), themed) };
  for (const chart of document.querySelectorAll("[data-figure]")) {
    const { data, layout } = JSON.parse(chart.dataset.figure, themed);
    Plotly.react(chart, data, { ...layout, template }, { displayModeBar: false, responsive: true });
  }
}

drawCharts();
addEventListener("themechange", drawCharts);
