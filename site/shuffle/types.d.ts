// What parlour.bridge.shuffle sends, as far as the page reads it.

export type Settings = { cards: number; trials: number; seed: number };
export type Classic = { name: string; title: string; fair: boolean; note: string; source: string };
export type Scale = { palettes: Record<string, string[]>; legend: string[]; title: string };

export type Heatmap = {
  kind: string;
  title: string;
  rows: string;
  columns: string;
  phrase: string;
  names: string[];
  column_names: string[];
  trials: number;
  /** One figure, or one a cell where cards repeat or hands are sorted. */
  expected: number | number[][];
  deviation: number | number[][];
  /** Base64, one byte a cell. */
  shades: string;
  /** These three are absent while the run lasts. */
  row_words?: string[];
  column_words?: string[];
  counts?: number[][];
  /** In place of counts, for an exact heatmap: each chance as a multiple of the fair one. */
  ratios?: number[][];
};
export type Heatmaps = Record<string, Heatmap | undefined>;

export type Test = {
  name: string;
  looks_for: string;
  finding: string;
  p: number | null;
  p_text: string;
  failed: boolean;
};

export type Recipe = { sentence: string; steps: string; code: string; command: string };

export type Question = { text: string; about: string; candidates?: string[]; labels?: string[] };

/** Each row has a cell for each heading. `notable` are the few rows that are worth listing. */
export type Chart = {
  headings: string[];
  rows: string[][];
  notable: string[][];
  caption: string | null;
  values: number[];
  levels: number[];
};

export type Report = {
  /** Null while there is a `question`. */
  verdict: "no-bias-found" | "biased" | "broken" | null;
  question: Question | null;
  gives: "order" | "selection" | "outcome";
  /** The sentence's first words, and the rest. */
  claim: [string, string];
  caveat: string | null;
  advice: string | null;
  chart: Chart | null;
  proved: boolean;
  enough_trials: boolean;
  sentence: string;
  details: string[];
  notes: string[];
  /** How the input was read, in a sentence, and as the value that can be given back. */
  reading: string | null;
  call: string | null;
  log_reading: string | null;
  cards: number;
  trials: number;
  level: number;
  tests: Test[];
  broken: { result: string[] } | null;
  uniform: boolean | null;
  argument: string | null;
  assumptions: string[];
  fault: { line: number; reason: string } | null;
  fix: string | null;
  diff: string[];
  ruling: { verdict: string; sentence: string; is_entry: boolean } | null;
  heatmaps: Heatmaps;
};

export type Proof = {
  sentence: string;
  assumptions: string[];
  chart: Chart | null;
  figures: string[];
};

export type Riffles = { cards: number; distances: number[]; sentence: string };

export type Example = {
  inputs: Settings & { algorithm: string; against: string };
  answer: Report[];
  gallery: Classic[];
  scale: Scale;
  limits: { source: number; riffles: number };
};

export type Cell = { row: number; column: number };

/** What both sides share. */
export type Lab = {
  example: Example;
  typed: { cards: string; trials: string; seed: string };
  /** The typed settings as numbers, once Python has judged them. */
  settings: () => Promise<Settings>;
  settingsProblem?: import("../runtime/problem.js").Problem;
  settingsOpen: boolean;
  heatmap: string;
  palette: string;
  pointer?: Cell;
  /** Both verdicts, for screen readers. */
  summary: () => string;
  draw: () => void;
  store: import("../shell/store.js").Store;
};
