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

export type Report = {
  verdict: "no-bias-found" | "biased" | "broken";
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
  proof: { sentence: string } | null;
  assumptions: string[];
  fault: { line: number; reason: string } | null;
  fix: string | null;
  diff: string[];
  ruling: { verdict: string; sentence: string; line: number | null } | null;
  heatmaps: Heatmaps;
};

export type Proof = {
  cards: number;
  sentence: string;
  assumptions: string[];
  /** Fractions such as "4/27", for the orders in lexicographic order. */
  probabilities: string[];
  total_variation: string;
  unresolved: string;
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
