// What the site uses of the libraries that Debian packages without types.

declare const katex: { render(tex: string, place: Element, options: object): void };

interface EditorDocument {
  getValue(): string;
  getLineHandle(line: number): object | undefined;
  addLineWidget(line: object, node: HTMLElement, options: object): { clear(): void };
  addLineClass(line: object, where: string, name: string): void;
  removeLineClass(line: object, where: string, name: string): void;
}

interface EditorPlace { line: number, ch: number }

interface EditorView {
  getValue(): string;
  getLine(line: number): string;
  getLineTokens(line: number, isPrecise: boolean): { start: number, string: string, type: string | null }[];
  getCursor(end: string): EditorPlace;
  setSelection(from: EditorPlace, to: EditorPlace): void;
  replaceSelection(text: string, cursor: string, origin: string): void;
  setOption(name: string, value: unknown): void;
  getDoc(): EditorDocument;
  swapDoc(doc: EditorDocument): void;
  on(event: string, listener: (view: EditorView, event: KeyboardEvent & { codemirrorIgnore: boolean }) => void): void;
  execCommand(name: string): void;
  somethingSelected(): boolean;
  scrollIntoView(place: EditorPlace, margin: number): void;
  focus(): void;
}

declare const CodeMirror: {
  (place: HTMLElement, options: object): EditorView;
  Doc(text: string, mode: string): EditorDocument;
};
