/** Turns off phylotree.js's own scale, controls and animation. */
export const drawingOnly = {
  "show-scale": false,
  "show-menu": false,
  selectable: false,
  collapsible: false,
  brush: false,
  transitions: false,
} as const;
