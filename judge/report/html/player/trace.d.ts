// What report/html/trace_data.cpp tells the player. See explain/trace/trace.hpp for the model.

// The first letter is its kind, as in Value::Kind. An object's id follows an "o".
type TraceValue = string;

interface TraceObject {
  id: TraceValue;
  kind: "list" | "tuple" | "queue" | "stack" | "set" | "map" | "record";
  type: string;
  size: number;
  items: TraceValue[];
  names: string[];
}

interface TraceCall { name: string; caller: number; file: number; line: number }

// Calls are told by their numbers, and -1 is no call: the globals.
interface TraceStep {
  file: number;
  line: number;
  call: number;
  read: number;  // so far, as an offset in the input
  written: number;
  writes?: [number, string, TraceValue | null][];
  objects?: TraceObject[];
  ended?: number[];
  conditions?: boolean[];
  events?: [string, string][];  // a class and a sentence
  follows_gap?: boolean;
}

// See report/trace_board.hpp. A cell of -1 is off the grid.
interface BoardEntry { cell: number; text?: string }
interface BoardLayer {
  kind: "table" | "set" | "queue" | "stack" | "list" | "calls" | "cell";
  name: string;
  changes: {step: number; kept: number; entries: BoardEntry[]}[];
}
interface TraceBoard { rows: number; cols: number; origin: number; cells: string[]; layers: BoardLayer[] }

interface TraceData {
  language: string;
  files: {name: string; lines: string[]}[];
  calls: TraceCall[];
  steps: TraceStep[];
  input: string;
  output: string;
  first_wrong: number | null;  // an offset in the output
  is_line_wrong: boolean;  // only the line of that is known to be wrong
  board: TraceBoard | null;
  words: Record<string, string>;
}

// All that holds after one step.
interface TraceState {
  number: number;
  step: TraceStep;
  stack: number[];  // from the outermost
  places: Map<number, {file: number; line: number}>;
  variables: Map<number, Map<string, TraceValue>>;
  objects: Map<TraceValue, TraceObject>;
  former: Map<TraceValue, TraceObject>;  // what the step changed, as it was
}
