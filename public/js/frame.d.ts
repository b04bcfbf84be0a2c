// What the build, embed.js and a framed page hand each other. See docs/embedding.md.

type SceneKeys = Record<string, unknown>;
type AttributeKeys = Record<string, string>;

/** An element's attributes. `files` has what `src` and `data` name, or why it could not be had. */
interface Attributes { keys: AttributeKeys; files: Record<string, Blob | string> }

/** All that a new frame needs to go on where an old one was taken down. */
interface Snapshot { applied: AttributeKeys; scene: Blob; moment: number; running: boolean; finished: boolean }

/** A request of embed.js that awaits its answer. */
interface PendingCall { send(): void; resolve(result: unknown): void; reject(error: Error): void }

/** The window of module-cache.html. */
interface ModuleCache extends Window { mlsgdModules: Map<string, WebAssembly.Module> }

/** Go's Scene.Override on two scene files. It answers with the JSON of an OverrideResult. */
type Override = (base: string, top: string) => string;
interface OverrideResult { scene: string; problem?: Problem; inBase: boolean }

/** These three come from wasm/tools/build, which explains their fields. */
interface Posters { folder: string; scenes: string[] }
interface Manifest { files: Record<string, { url: string; integrity?: string }>; posters: Posters; switches: string[] }
interface EmbedData {
  posters: Posters;
  heights: {
    curves: number[][][]; scenes: Record<string, number[]>; views: Record<string, number>;
    panels: { maps: number[]; curves: number[]; data: number[] };
  };
}

declare var MLSGD_EMBED_DATA: EmbedData;

/** From api.js. */
declare var mlsgd: ReturnType<typeof import("./api.js").makeAPI>;
