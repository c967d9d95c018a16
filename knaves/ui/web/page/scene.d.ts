// biome-ignore-all format: generated
// The dataclasses of ui/scene.py and ui/web/wire.py. Do not edit: run `python -m knaves.ui.web.page_types`.

export type Card = string;
export type Command = string;

export type Audience = "everyone" | "keyboard" | "terminal";

export type Block = Text | Link | Download | Upload | Grid | Scoreboard | Chart | Cards | Row;

export interface Button {
  type: "Button";
  id: string;
  label: string;
  key: string;
  command: Command;
  word: string;
  also: string[];
  enabled: boolean;
  hidden: boolean;
  plain: boolean;
  detail: string;
  prominent: boolean;
}

export interface Cards {
  type: "Cards";
  tiles: (Tile | null)[];
  heading: string;
  caption: string;
  tone: Tone;
}

export interface Chart {
  type: "Chart";
  values: (number | null)[];
  heading: string;
  current: number | null;
  marked: number[];
  fractions: boolean;
}

export interface ClientMessage {
  type: "ClientMessage";
  question: number;
  number: number;
  run: string;
  key: string;
  text: string;
  address: string;
  back: number;
}

export type CueKind = "deal" | "play" | "draw" | "trick" | "knock" | "speak" | "gain" | "loss" | "deal_over" | "victory" | "defeat";

export interface DealSheet {
  type: "DealSheet";
  title: string;
  columns: string[];
  lines: SheetLine[];
  footnote: string;
  final: boolean;
}

export interface Download {
  type: "Download";
  text: string;
  tone: Tone;
  heading: string;
  audience: Audience;
  name: string;
  content: string;
}

export interface Entry {
  type: "Entry";
  id: string;
  label: string;
  submit: Command;
}

export interface Fact {
  type: "Fact";
  label: string;
  value: string;
  tone: Tone;
  id: string;
}

export interface Frame {
  type: "Frame";
  layers: Layer[];
  question: number;
  heard: number;
  busy: boolean;
  notices: string[];
  warning: string;
  bell: boolean;
  four_colours: boolean;
  full_screen: boolean;
  language: string;
  sound: boolean;
  one_tap: boolean;
  address: string;
  depth: number;
  buzz: boolean;
}

export interface Grid {
  type: "Grid";
  rows: string[][];
  header: string[];
  heading: string;
  audience: Audience;
}

export interface Hand {
  type: "Hand";
  slots: (Tile | null)[];
  buttons: Button[];
  preview: Card | null;
}

export interface Layer {
  type: "Layer";
  screen: number;
  scene: Scene;
}

export interface Link {
  type: "Link";
  text: string;
  tone: Tone;
  heading: string;
  audience: Audience;
  code: string[];
}

export interface Lives {
  type: "Lives";
  lost: number;
  limit: number;
  tone: Tone;
}

export interface Page {
  type: "Page";
  blocks: (Text | Link | Download | Upload | Grid | Scoreboard | Chart | Cards | Row)[];
  dialog: boolean;
  cover: boolean;
  entry: Entry | null;
  posters: Poster[];
  play: Button | null;
}

export type Place = "hand_left" | "hand_right" | "row_left" | "row_right" | "seat_left" | "seat_right" | "panel";

export interface Poster {
  type: "Poster";
  id: string;
  label: string;
  command: Command;
  detail: string;
  setting: string;
  cards: Card[];
}

export interface Reservation {
  type: "Reservation";
  button: string;
  place: Place;
  seat: number;
}

export interface Row {
  type: "Row";
  id: string;
  label: string;
  command: Command;
  value: string;
  detail: string;
  key: string;
  previous: Command | null;
  enabled: boolean;
  current: boolean;
  tone: Tone;
}

export interface Scene {
  type: "Scene";
  title: string;
  body: Tabletop | Page;
  facts: Fact[];
  message: string;
  tone: Tone;
  question: string;
  answers: Button[];
  tools: Button[];
}

export interface ScorePanel {
  type: "ScorePanel";
  name: string;
  score: string;
  badges: string[];
  note: string;
  lives: Lives | null;
  idle: boolean;
  marked: boolean;
  choose: Button | null;
  buttons: Button[];
}

export interface Scoreboard {
  type: "Scoreboard";
  rows: string[][];
  header: string[];
  heading: string;
  audience: Audience;
  panels: ScorePanel[];
  keypad: Button[];
}

export interface SeatPanel {
  type: "SeatPanel";
  name: string;
  facts: Fact[];
  badges: string[];
  to_move: boolean;
  hidden: number;
  cards: Card[] | null;
  shown: Tile[];
  detail: string;
  lives: Lives | null;
  played: Card | null;
  idle: boolean;
  is_you: boolean;
  badge_labels: string[];
}

export interface SheetLine {
  type: "SheetLine";
  seat: number;
  cells: string[];
  remark: string;
  won: boolean;
}

export interface StageCue {
  type: "StageCue";
  number: number;
  kind: CueKind;
  seat: number | null;
  text: string;
}

export interface Staging {
  type: "Staging";
  setting: string;
  deal: number;
  tallies: Tally[];
  turned_up: Card | null;
  trump: string;
  stake: number | null;
  pile: Card[];
  hand_grows: boolean;
  gathered: boolean;
  pictured: string[];
  reservations: Reservation[];
  cues: StageCue[];
  sheet: DealSheet | null;
}

export interface Tabletop {
  type: "Tabletop";
  seats: SeatPanel[];
  centre: Cards;
  hand: Hand;
  log: string[];
  notes: (Text | Chart)[];
  log_start: number;
  deal_log_length: number;
  red_and_black: boolean;
  staging: Staging;
}

export interface Tally {
  type: "Tally";
  total: number | null;
  points: number | null;
  tricks: number | null;
  taken: Card[];
  games: number | null;
  knocked: boolean;
}

export interface Text {
  type: "Text";
  text: string;
  tone: Tone;
  heading: string;
  audience: Audience;
}

export interface Tile {
  type: "Tile";
  card: Card | null;
  note: string;
  marked: boolean;
  playable: boolean;
  selected: boolean;
  focused: boolean;
  key: string;
  command: Command | null;
  named: Command | null;
  offered: boolean;
}

export type Tone = "plain" | "quiet" | "strong" | "good" | "bad";

export interface Upload {
  type: "Upload";
  text: string;
  tone: Tone;
  heading: string;
  audience: Audience;
  submit: Command | null;
}
