// The data that `page/mod.rs` hands the scripts, as far as they read it, and the input of a plot.

declare const data: BenchPage & ComparePage;

interface Point { x: number | null; y: number | null; label?: string; tip?: string; spread?: [number, number] }
interface Series { name: string; colour: string; points: Point[]; opacity?: number; isScatter?: boolean }
interface Axis { title: string; including?: number[]; isCount?: boolean; isLogarithmic?: boolean }

interface Table { title: string; columns: { heading: string; cells: string[]; figures: (number | null)[] | null }[] }
interface Times { p50: number; p95: number; p99: number; max: number }
interface Origin { device: string; software: boolean; size: [number, number]; samples: number }

interface BenchResult {
  shot: string; mode: string; sweep_value: string | null; size: [number, number]; frames: number; windows: number;
  frame_ms: Times; run_frame_ms: number[]; overlaps: string[]; passes: Record<string, Times>; flip_windows: number | null;
}

interface BenchPage {
  report: Origin & {
    runs: number; warmup: number; sweep: string | null; suite: boolean; flip_against: string; against: string | null;
    results: BenchResult[];
  };
  tables: Table[]; failures: string[]; frame_ms: number[][][];
}

interface Score {
  flip_windows: number | null; noise_windows: number | null; luminance_ratio: number | null;
  window_share: number; tier_share: Record<string, number>; files: Record<string, string>;
}

interface CompareResult extends Score {
  shot: string; kind: string; mode: string; against: string; frames?: Score[]; worst_frame?: { frame: number } | null;
  by_size: { tier: string; pixels_per_metre: number; pixels: number; flip: number }[];
}

interface ComparePage {
  report: Origin & {
    reference_samples: number; pixels_per_degree: number; labels: [string, string]; luminance_of: string; results: CompareResult[];
  };
  tables: Table[]; failures: string[]; heat_colours: number[][];
}
