// The part of Chart.js that the page uses. libjs-chart.js comes without its declarations.
interface ChartScale {
  getPixelForValue(value: number): number;
}

declare class Chart {
  constructor(canvas: HTMLCanvasElement, config: object);
  static getChart(canvas: HTMLCanvasElement): Chart | undefined;
  static defaults: { color: string; borderColor: string; font: { family: string; size: number } };
  static helpers: {
    drawPoint(context: CanvasRenderingContext2D, look: object, x: number, y: number): void;
  };
  ctx: CanvasRenderingContext2D;
  scales: { x: ChartScale; y: ChartScale };
  data: { datasets: object[] };
  update(): void;
  destroy(): void;
}
