import { Cancelled, type Engine } from "../engine/client.js";
import type { LoadedTree } from "../state/trees.js";
import { paint } from "./drawing.js";
import { type Geometry, geometryOf } from "./geometry.js";
import { type Fit, fitOf, type Sheet } from "./plan.js";
import type { Rows } from "./rows.js";
import { type Scene, sceneOf } from "./scene.js";

export interface Wanted {
  engine: Engine;
  loaded: LoadedTree;
  sheet: Sheet;
  rows: Rows;
  resolveColor: (color: string) => string;
}

const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

function eased(from: Fit, to: Fit): Fit {
  const span = to.right - to.left;
  const step = (key: keyof Fit, near: number): number =>
    Math.abs(to[key] - from[key]) < near ? to[key] : from[key] + 0.4 * (to[key] - from[key]);
  return {
    left: step("left", span / 300),
    right: step("right", span / 300),
    nameRoom: step("nameRoom", 2),
    cladeRoom: step("cladeRoom", 2),
  };
}

/** Keeps a canvas up to date. It asks the engine one thing at a time, and never waits for it. */
export class Painter {
  scene?: Scene;
  private wanted?: Wanted;
  private held?: { view: Geometry; goal: Fit; answers: Wanted };
  private fit?: Fit;
  private isAsking = false;
  private frame?: number;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly onError: (error: unknown) => void,
  ) {}

  show(wanted: Wanted): void {
    const before = this.wanted;
    this.wanted = wanted;
    this.canvas.ariaBusy = "true";
    if (before?.rows !== wanted.rows) this.schedule();
    void this.ask();
  }

  stop(): void {
    this.wanted = undefined;
  }

  private async ask(): Promise<void> {
    if (this.isAsking) return;
    this.isAsking = true;
    while (this.wanted && this.wanted !== this.held?.answers) {
      const answers = this.wanted;
      const { engine, loaded, sheet, rows } = answers;
      try {
        const view = await geometryOf(engine, loaded, sheet, rows);
        this.hold(view, answers);
        this.schedule();
      } catch (error) {
        if (error instanceof Cancelled || answers !== this.wanted) continue;
        this.onError(error);
        break;
      }
    }
    this.isAsking = false;
  }

  private hold(view: Geometry, answers: Wanted): void {
    const goal = fitOf(view, answers.sheet);
    const last = this.held;
    const isSamePicture =
      last?.answers.loaded === answers.loaded &&
      last.answers.sheet.width === answers.sheet.width &&
      last.answers.sheet.look.arrangement === answers.sheet.look.arrangement &&
      last.answers.sheet.look.layout === answers.sheet.look.layout;
    // The room for names stays while it nearly suits, or the tree would shift with each draw.
    const room = isSamePicture ? last.goal.nameRoom : 0;
    if (goal.nameRoom < room && goal.nameRoom > 0.75 * room) goal.nameRoom = room;
    // Only a move through the tree is eased.
    const isStill = last?.answers.rows === answers.rows && this.frame === undefined;
    if (!isSamePicture || isStill) this.fit = undefined;
    this.held = { view, goal, answers };
  }

  private schedule(): void {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = undefined;
      this.draw();
    });
  }

  private draw(): void {
    const { wanted, held } = this;
    if (!wanted || held?.answers.loaded !== wanted.loaded) return;
    const { sheet } = held.answers;
    const { goal } = held;
    const fit = this.fit && !lessMotion.matches ? eased(this.fit, goal) : goal;
    this.fit = fit;
    this.scene = sceneOf(held.view, sheet, wanted.rows, fit);
    paint(this.canvas, this.scene.drawing, devicePixelRatio, wanted.resolveColor);
    if (JSON.stringify(fit) !== JSON.stringify(goal)) this.schedule();
    else if (held.answers === wanted) this.canvas.ariaBusy = "false";
  }
}
