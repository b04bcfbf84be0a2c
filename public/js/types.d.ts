// What Go and the page hand each other. The meaning of each field is in
// wasm/app/state.go and core/scene.

interface Problem { key: string; message: string; position: number }
interface Choice { value: string; label: string }

interface Control {
  key: string; name: string; label: string; help: string; kind: string; value: string; placeholder: string;
  group: string; choices: Choice[]; checked?: string[]; reading?: string;
  headings?: Record<string, string>; multiline?: boolean;
  min: number; max: number; step: number; log: boolean; advanced: boolean;
  quiet?: boolean; unlisted?: boolean;
}

interface LayerBand { from: number; to: number; sigma: number; nu: number; label: string; auto: boolean }

interface FitTable {
  header: string[]; coefficients: string[][] | null; scores: string[][];
  warnings: { kind: string; text: string }[] | null; text: string;
}

interface Span { text: string; tex?: string; display?: boolean }
type Prose = Span[][];

interface Lesson {
  index: number; count: number; chapter: string; title: string; text: Prose; try: Prose; goal: string;
  predict: { question: Prose; choices: Prose[]; guess: number; answer: number } | null;
  controls: Control[]; layers: LayerBand[];
}

interface Verdict {
  lesson: number; met: boolean; reason: string; pending: boolean; query: string;
  measures: { share: number; f: number | null; steps: number; evaluations: number } | null;
}

interface Course {
  preview: boolean; titles: string[]; query: string;
  fields: Record<string, string> | null; controls: Choice[] | null; departed: boolean; mistake: string;
}

interface HostedCourse { name: string; text: string; error: string }

interface State {
  title: string;
  playing: boolean; finished: boolean; busy: boolean; waiting: boolean; moment: number; length: number; speed: number;
  layers: LayerBand[];
  rates: { points: [number, number][]; label: string };
  retunes: { moment: number; rate: number }[];
  sigma: number; sigmaMax: number; following: boolean;
  runs: { label: string; summary: string; share: number; low: number; high: number; focused: boolean }[];
  controls: Control[]; problem: Problem | null;
  draft: { key: string; text: string; problem: Problem } | null; notes: string[];
  comparison: { text: string; brief: string; tuned: boolean; canTune: boolean };
  fit: FitTable | null;
  lesson: Lesson | null; chapters: string[]; verdict: Verdict | null; revealed: boolean;
  course: Course | null; courseName: string; ownCourse: boolean;
  lessons: string[]; preset: string; presets: { name: string; title: string }[];
  shortcuts: { keys: string[]; label: string; help: string }[];
  query: string; linkTooLong: boolean; commandLine: string; edits: number; entry: number; canUndo: boolean;
  view: string; moved: boolean; dropped: boolean; theme: string; height: number; lessonPanel: [number, number];
  progress: { label: string; share: number } | null; announcement: string;
}

interface Bridge {
  send(verb: string, key: string, value: string, done: (refusal: (Problem & Error) | null) => void): void;
  run(keysJSON: string, onProgress: (share: number) => void): Promise<string>;
  export(optionsJSON: string): Promise<Uint8Array<ArrayBuffer>>;
  override: Override;
  poster(optionsJSON: string): Promise<Uint8Array<ArrayBuffer>>;
  sceneJSON(): string;
  entryJSON(entry: number): string | undefined;
  sceneSize(): number;
  sharedJSON(): string;
  idle(): boolean;
  holding(): boolean;
  stats(reset?: boolean): string;
}

interface Host {
  openingScene(override: Override): string;
  course: HostedCourse;
  autoplay: boolean;
  offerCancel(cancel: () => void): () => void;
  onState(changedJSON: string): void;
  onReady(bridge: Bridge): void;
  maxWorkers: number;
  pixelRatio(): number;
  spawnWorker(): Promise<Worker>;
  wake(): void;
  takesWheel(event: WheelEvent): boolean;
}

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

declare var temml: { render(tex: string, into: Element, options: object): void };
declare var mlsgdHost: Host;
/** Go's memory, which the modules that it compiles from formulas share. */
declare var mlsgdMemory: WebAssembly.ExportValue;
/** The path of each poster without its size, by the query of its scene. From poster.js. */
declare var mlsgdPosters: Record<string, string>;
/** Why this browser is too old for the live figure, or "". From support.js. */
declare var mlsgdUnsupported: string;
/** Puts a plain message over the poster. From poster.js. */
declare var mlsgdFail: (message: string) => void;
