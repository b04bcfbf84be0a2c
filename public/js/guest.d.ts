// What embed.js and a framed page hand each other. See docs/embedding.md.

type SceneKeys = Record<string, unknown>;

/** An element's attributes. `files` has what `src` and `data` name, or why it could not be had. */
interface Attributes { keys: Record<string, string>; files: Record<string, Blob | string> }

/** All that a new frame needs to go on where an old one was taken down. */
interface Memento {
  applied: Record<string, string>; scene: Blob; moment: number; running: boolean; finished: boolean;
}

/** A request of embed.js that awaits its answer. */
interface PendingCall { send(): void; resolve(result: unknown): void; reject(error: Error): void }

/** The window of shelf.html. */
interface Shelf extends Window { mlsgdModules: Map<string, WebAssembly.Module> }

/** From api.js. */
declare var mlsgd: ReturnType<typeof import("./api.js").makeAPI>;
