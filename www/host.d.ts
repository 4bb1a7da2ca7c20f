/** What the scripts here offer each other and the page's module. */
interface Host {
  /** One of the site's files. */
  asset(name: string): Promise<Response>;
  /** Replaces the page with a sentence. */
  fail(message: string): void;
  /** Sets the theme. Without a choice it follows the system. */
  applyTheme(choice?: string): void;
  /** At once on the full page; in a frame, when it is first scrolled into view. */
  seen: Promise<void>;
  /** Only in the embed dialog's preview: hands its result to the dialog, as an `oddsmith-preview` event. */
  tellDialog(result: Uint8Array): void;
  /** The glue and the WebAssembly. */
  moduleFiles(name: ModuleName): [string, string];
  /** The rules and the monsters of d20 encounters. */
  libraryFiles(): string[];
  libraryTexts(): Promise<string[]>;
  /** The module that is on the page, and that new workers run. */
  module: PageModule;
  startPage(): Promise<void>;
  /** Puts `full` in the place of `duel`. If that fails, `duel` stays as it is. */
  loadFull(): Promise<void>;
  /** Gives a function that brings the same folds, focus and scroll to a page that was built anew. */
  rememberView(): () => Promise<void>;
  startWorker(): TaskWorker;
  /** In the browser's language. */
  dateInWords(milliseconds: number): string;
  /** Downloads text, or without a type a `data:` address. Whether that can be trusted to have worked. */
  save(name: string, content: string, type: string): boolean;
  copyPicture(canvas: HTMLCanvasElement): Promise<void>;
  /** Whether a drag holds a file, which the browser is then kept from opening. */
  claimDrag(event: DragEvent): boolean;
  /** The files of a drop or of a picker's change, with those inside its folders. */
  filesOf(event: DragEvent): Promise<ChosenFile[]>;
  /** Whether a drop may be a game's project. If so, its files are kept for `takeProject`, even in another module. */
  keepProject(event: DragEvent): boolean;
  takeProject(): Promise<ChosenFile[]> | undefined;
  bytesOf(file: File, most: number): Promise<ArrayBuffer>;
  /** As UTF-8, or as UTF-16 after a byte-order mark. */
  textOf(bytes: Uint8Array<ArrayBuffer>): Promise<string>;
  /** Once the page shows what has just changed. */
  focusSoon(id: string): void;
  /** If what is about to change takes this element away, the focus goes to the nearest control that stays. */
  keepFocusNear(element: Element): void;
  /** The whole product as one page, which opens on the link with this fragment. */
  singleFile(fragment: string): Promise<string>;
}

type ChosenFile = [path: string, size: number, file: File];

/** A worker, or the page standing in for one. */
interface TaskWorker {
  ready: Promise<unknown>;
  /** Rejects if the worker dies, or is silent for `patience` milliseconds. */
  run(task: Uint8Array, patience: number): Promise<Uint8Array>;
  stop(): void;
}

type ModuleName = "duel" | "full";

interface PageModule {
  /** The source of `exports`. */
  glue: string;
  compiled: WebAssembly.Module;
  exports: Glue;
  workerUrl?: string;
}

/** The bindings that wasm-bindgen writes for either module. */
interface Glue {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  version(): string;
  mount(handover?: Uint8Array): void;
  /** Only in `duel`. It gives the handover. */
  unmount(): Uint8Array;
  runTask(task: Uint8Array): Uint8Array;
}

declare const wasm_bindgen: Glue;
declare var oddsmithHost: Host;
declare var oddsmithGlue: Glue | undefined;
