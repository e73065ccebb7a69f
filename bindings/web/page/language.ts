// All that the page says, in English and Korean.

import type { Damage } from "./solver";

const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const english = {
  title: "Marble Escape",
  rules:
    "Tilt the board until red (R) drops through the hole and blue (B) does not. Baekjoon 13460.",
  otherLanguage: "한국어",
  board: "Board",
  mode: "Mode",
  play: "Play",
  draw: "Draw",
  D: "Tilt down",
  L: "Tilt left",
  R: "Tilt right",
  U: "Tilt up",
  undo: "Undo",
  hint: "Hint",
  restart: "Restart",
  tool: "What to put",
  wall: "Wall",
  floor: "Floor",
  red: "Red",
  blue: "Blue",
  hole: "Hole",
  rows: "Rows",
  columns: "Columns",
  answer: "Answer",
  back: "One tilt back",
  forward: "One tilt forward",
  watch: "Play solution",
  pause: "Pause",
  copy: "Copy board",
  save: "Save SVG",
  copied: "Copied in the judge's format.",
  notCopied: "The browser did not allow that: copy the board from the text box.",
  source: "Get a board",
  paste: "Paste or type one",
  difficulty: "Difficulty",
  random: "Random board",
  records: "Longest known puzzles",
  chooseRecord: "Choose a size",
  file: "A whole file",
  drop: "Drop a file of boards on the page. It never leaves your device.",
  choose: "Choose a file",
  noLimit: "No limit",
  withLimit: "Limit of 10 tilts",
  progress: "Progress",
  cancel: "Cancel",
  cancelled: "Cancelled.",
  failed: "The file could not be solved.",
  download: "Download answers",
  tiltsColumn: "Tilts",
  boardsColumn: "Boards",
  shareColumn: "Share",
  noSolution: "No number of tilts wins this board.",
  howToPlay: "Tilt with the arrow keys, the buttons or a swipe.",
  howToDraw: "Tap or drag on the board, or use the arrow keys and Space.",
  cannotPut: "That cannot go there: the border stays wall, and each piece needs a cell of its own.",
  tooSmall: "That size has no room for two marbles and a hole.",
  nothingMoves: "Nothing moves that way.",
  lost: "Lost: blue has dropped. Undo to go on.",
  unwinnable: "The board can no longer be won. Undo to go on.",
  cannotStart: "This browser cannot run the solver. It needs WebAssembly with SIMD.",
  tilts: (count: number): string => counted(count, "tilt"),
  range: (fewest: number, most: number): string => `${fewest} to ${most} tilts`,
  cell: (row: number, column: number): string => `row ${row}, column ${column}`,
  played: (moves: string): string => `Tilt ${moves.length}: ${moves}`,
  won: (count: number, fewest: number): string =>
    `Won in ${counted(count, "tilt")}${count === fewest ? ", the fewest there are." : `. It can be done in ${fewest}.`}`,
  hinted: (tilt: string, toGo: number): string => `${tilt}. ${counted(toGo, "tilt")} to go.`,
  several: (count: number): string => `Which of the ${count} boards`,
  first: (count: number): string => `Drop a file to solve all. Which of the first ${count} boards`,
  place: (place: number): string => `Board ${place.toLocaleString("en")}`,
  where: (line: number, column: number): string => `Line ${line}, column ${column}`,
  solving: (name: string): string => `Solving ${name}…`,
  solved: (name: string, boards: number, damaged: number, seconds: string): string =>
    `${name}: ${counted(boards, "board")}, ${damaged.toLocaleString("en")} damaged, in ${seconds} s.`,
  damagedPlaces: (listed: number, all: number): string =>
    listed < all ? `The first ${listed} damaged boards` : "Damaged boards",
  why: ({ kind, reason }: Damage): string =>
    kind === "Compressed"
      ? "the file is compressed: unpack it first"
      : (reason ?? "there is no board"),
};

const KOREAN_DAMAGE: Record<string, string> = {
  ImpossibleSize: "보드의 행과 열은 각각 3 이상 10 이하여야 합니다",
  RowWidth: "이 행의 칸 수가 보드의 너비와 다릅니다",
  RowCount: "행의 수가 크기 줄과 다릅니다(크기는 행, 열 순서입니다)",
  UnknownCell: "쓸 수 없는 문자입니다. 칸은 # . R B O 중 하나입니다",
  OpenBorder: "가장자리는 모두 벽(#)이어야 합니다",
  MissingPiece: "빨간 구슬(R), 파란 구슬(B), 구멍(O) 중 빠진 것이 있습니다",
  SecondPiece: "구슬이나 구멍이 두 번 나옵니다",
  NoBoard: "보드가 없습니다",
  SeveralBoards: "보드가 여러 개 붙어 있습니다. 위아래로 나누어 주세요",
  BrokenRecord: "CSV 또는 JSON 형식이 올바르지 않습니다",
  NotText: "텍스트 파일이 아니거나 줄이 너무 깁니다",
  Compressed: "압축 파일입니다. 압축을 푼 뒤 다시 시도해 주세요",
};

const korean: typeof english = {
  title: "구슬 탈출",
  rules: "보드를 기울여 파란 구슬(B)은 남기고 빨간 구슬(R)만 구멍에 넣으세요. 백준 13460번.",
  otherLanguage: "English",
  board: "보드",
  mode: "모드",
  play: "플레이",
  draw: "그리기",
  D: "아래로 기울이기",
  L: "왼쪽으로 기울이기",
  R: "오른쪽으로 기울이기",
  U: "위로 기울이기",
  undo: "되돌리기",
  hint: "힌트",
  restart: "처음부터",
  tool: "놓을 것",
  wall: "벽",
  floor: "빈칸",
  red: "빨강",
  blue: "파랑",
  hole: "구멍",
  rows: "행",
  columns: "열",
  answer: "정답",
  back: "한 단계 뒤로",
  forward: "한 단계 앞으로",
  watch: "풀이 재생",
  pause: "일시 정지",
  copy: "보드 복사",
  save: "SVG 저장",
  copied: "백준 입력 형식으로 복사했습니다.",
  notCopied: "브라우저가 복사를 허용하지 않았습니다. 입력 상자에서 직접 복사해 주세요.",
  source: "보드 가져오기",
  paste: "붙여 넣거나 입력하세요",
  difficulty: "난이도",
  random: "무작위 보드",
  records: "알려진 가장 긴 퍼즐",
  chooseRecord: "크기 선택",
  file: "파일 한꺼번에 풀기",
  drop: "보드 파일을 이 페이지에 끌어다 놓으세요. 파일은 기기 밖으로 나가지 않습니다.",
  choose: "파일 선택",
  noLimit: "제한 없음",
  withLimit: "10번 제한",
  progress: "진행률",
  cancel: "취소",
  cancelled: "취소했습니다.",
  failed: "파일을 풀 수 없습니다.",
  download: "정답 내려받기",
  tiltsColumn: "횟수",
  boardsColumn: "보드 수",
  shareColumn: "비율",
  noSolution: "몇 번을 기울여도 풀 수 없는 보드입니다.",
  howToPlay: "방향키나 버튼을 누르거나, 보드를 밀어서 기울이세요.",
  howToDraw: "보드를 누르거나 드래그하세요. 방향키와 스페이스도 됩니다.",
  cannotPut:
    "거기에는 놓을 수 없습니다. 가장자리는 벽이고, 구슬과 구멍은 서로 다른 칸에 있어야 합니다.",
  tooSmall: "구슬 두 개와 구멍을 놓기에는 너무 작은 크기입니다.",
  nothingMoves: "그 방향으로는 아무것도 움직이지 않습니다.",
  lost: "실패: 파란 구슬이 빠졌습니다. 되돌리면 계속할 수 있습니다.",
  unwinnable: "이제는 풀 수 없습니다. 되돌리면 계속할 수 있습니다.",
  cannotStart: "이 브라우저에서는 실행할 수 없습니다. WebAssembly SIMD가 필요합니다.",
  tilts: (count) => `${count}번`,
  range: (fewest, most) => `${fewest}~${most}번`,
  cell: (row, column) => `${row}행 ${column}열`,
  played: (moves) => `${moves.length}번째: ${moves}`,
  won: (count, fewest) =>
    `${count}번 만에 성공! ${count === fewest ? "최소 횟수입니다." : `최소 횟수는 ${fewest}번입니다.`}`,
  hinted: (tilt, toGo) => `${tilt}. ${toGo}번 남았습니다.`,
  several: (count) => `보드 ${count}개 중 볼 번호`,
  first: (count) => `전부 풀려면 파일을 놓아 주세요. 처음 ${count}개 중 볼 번호`,
  place: (place) => `${place.toLocaleString("ko")}번 보드`,
  where: (line, column) => `${line}번째 줄 ${column}번째 글자`,
  solving: (name) => `${name} 푸는 중…`,
  solved: (name, boards, damaged, seconds) =>
    `${name}: 보드 ${boards.toLocaleString("ko")}개, 잘못된 보드 ${damaged.toLocaleString("ko")}개, ${seconds}초.`,
  damagedPlaces: (listed, all) =>
    listed < all ? `잘못된 보드 중 처음 ${listed}개` : "잘못된 보드",
  // The library's own words have the details: which piece, which character, how many rows.
  why: ({ kind, reason }) =>
    `${KOREAN_DAMAGE[kind] ?? "읽을 수 없습니다"}${reason ? ` (${reason})` : ""}`,
};

const STORED_AS = "marble-escape-language";

function storedLanguage(): string | null {
  try {
    return localStorage.getItem(STORED_AS);
  } catch {
    return null;
  }
}

export let words = (storedLanguage() ?? navigator.language).startsWith("ko") ? korean : english;

export function switchLanguage(): void {
  words = words === english ? korean : english;
  try {
    localStorage.setItem(STORED_AS, words === korean ? "ko" : "en");
  } catch {
    // Without storage, the choice lasts until a reload.
  }
}

/** Fills in all that the markup names by `data-text` and `data-label`. */
export function translatePage(): void {
  const phrase = (key: string | undefined): string => String(words[key as keyof typeof words]);
  document.documentElement.lang = words === korean ? "ko" : "en";
  document.title = words.title;
  for (const element of document.querySelectorAll<HTMLElement>("[data-text]")) {
    element.textContent = phrase(element.dataset.text);
  }
  for (const element of document.querySelectorAll<HTMLElement>("[data-label]")) {
    element.ariaLabel = element.title = phrase(element.dataset.label);
  }
  const button = document.getElementById("language") as HTMLElement;
  button.textContent = words.otherLanguage;
  button.lang = words === korean ? "en" : "ko";
}

export function explain(damage: Damage): string {
  const why = words.why(damage);
  if (damage.line) return `${words.where(damage.line, damage.column ?? 1)}: ${why}.`;
  return `${why.charAt(0).toUpperCase()}${why.slice(1)}.`;
}
