// The part of Chart.js that the page uses. libjs-chart.js comes without its declarations.
declare class Chart {
  constructor(canvas: HTMLCanvasElement, config: { type: string; data: object; options: object });
  static getChart(canvas: HTMLCanvasElement): Chart;
  static defaults: { color: string; borderColor: string; font: { family: string } };
  destroy(): void;
}
