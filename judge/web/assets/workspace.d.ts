// What the server tells the scripts of a problem's page.

interface TypedFile { name: string; text: string }
interface LanguageData { starter: TypedFile[]; version: number; files: TypedFile[]; aside: TypedFile[] }
interface KeptTyping { base: number; files: TypedFile[]; aside: TypedFile[] | null; time: number }

interface WorkspaceData {
  owner: number;
  key: string;  // empty while staff view the site as a student
  words: Record<string, string>;
  opened: TypedFile[] | null;
  languages: Record<string, LanguageData>;
}

// See judge/input_format/grid.hpp.
interface GridField { is_count: boolean; side?: string; offset: number }
interface GridShape { lines: (GridField[] | null)[]; symbols: string[]; separator: string; is_square: boolean }
