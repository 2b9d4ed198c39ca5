import type { VNode } from "preact";

const strokes = {
  close: "M4 4l8 8M12 4l-8 8",
  download: "M8 2v8M4.5 7L8 10.5 11.5 7M3 13.5h10",
  file: "M4 1.5h5l3.5 3.5v9.5H4zM9 1.5V5h3.5",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  link: "M6.5 9.5l3-3M7 4.5l1-1a3.2 3.2 0 014.5 4.5l-1 1M9 11.5l-1 1A3.2 3.2 0 013.5 8l1-1",
  minus: "M3.5 8h9",
  pause: "M5.5 3v10M10.5 3v10",
  play: "M4.5 3l8 5-8 5z",
  plus: "M3.5 8h9M8 3.5v9",
  redo: "M10.5 3L13.5 6l-3 3M13.5 6H6a3.5 3.5 0 000 7h3",
  step: "M3.5 3.5l6 4.5-6 4.5zM12.5 3v10",
  theme: "M8 2a6 6 0 100 12A6 6 0 008 2v12M8 5h5M8 8h6M8 11h5",
  undo: "M5.5 3L2.5 6l3 3M2.5 6H10a3.5 3.5 0 010 7H7",
};

export type IconName = keyof typeof strokes;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={strokes[name]} />
    </svg>
  );
}
