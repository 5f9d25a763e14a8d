// What the server tells the scripts of a problem's page.

interface TypedFile { name: string; text: string }
interface EarlierDraft { files: TypedFile[]; time: number }
interface DraftData { starter: TypedFile[]; version: number; files: TypedFile[]; history: EarlierDraft[] }
// What an older page kept has `aside` in place of `replaced`.
interface KeptTyping { base: number; files: TypedFile[]; replaced?: TypedFile[][]; aside?: TypedFile[]; time: number }

interface WorkspaceData {
  owner: number;
  key: string;  // empty while staff view the site as a student
  words: Record<string, string>;
  opened: TypedFile[] | null;
  languages: Record<string, DraftData>;
  input: DraftData;
}

// See judge/input_format/grid.hpp.
interface GridField { is_count: boolean; side?: string; offset: number }
interface GridShape { lines: (GridField[] | null)[]; symbols: string[]; separator: string; is_square: boolean }
