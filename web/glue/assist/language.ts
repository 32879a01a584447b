// What the editor asks of Rust, which holds all knowledge of the language. Positions are in UTF-16 units.

export interface Language {
  /** JSON for `Completions | null`. */
  complete(text: string, position: number): string;
  /** JSON for `Description | null`: the name or number at a position. */
  describe(text: string, position: number): string;
  /** Runs one of a description's actions. JSON for `Outcome | null`. */
  act(name: string, text: string, position: number): string;
  /** JSON for `Literals`. */
  literals(text: string): string;
  /** A number's text after a whole number of steps, up or down. */
  dragged(literal: string, steps: number): string;
  /** A colour's text after changing it to "#rrggbb". */
  recolored(literal: string, hex: string): string;
  /** Closes the current step of the page's own undo history. */
  endStep(): void;
}

export interface Span {
  from: number;
  to: number;
}

export interface Edit extends Span {
  insert: string;
}

export interface Suggestion {
  label: string;
  kind: "function" | "type" | "variable" | "property" | "keyword" | "constant";
  detail: string;
  doc: string;
  boost: number;
}

export interface Completions {
  from: number;
  options: Suggestion[];
}

export interface Description extends Span {
  signature: string;
  doc: string;
  actions: { name: string; label: string }[];
}

export interface Outcome {
  edits: Edit[];
  /** In the text as it is after the edits. */
  select: Span | null;
}

export interface Literals {
  /** Each includes its unary minus. */
  numbers: Span[];
  colors: (Span & { hex: string })[];
}

export interface Problem extends Span {
  severity: "error" | "warning";
  message: string;
  fix: { label: string; edits: Edit[] } | null;
}
