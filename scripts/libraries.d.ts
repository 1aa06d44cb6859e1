// What the libraries that reports embed give to their scripts.

declare const uPlot: new (options: object, data: unknown[], parent: HTMLElement) => unknown;
