// All that the page says, in Korean.

import type { english } from "./english";
import type { Damage, Warning } from "./solver";

const number = (count: number): string => count.toLocaleString("ko");

/** Each ends in a consonant, and so takes the particle 이. */
const PIECES: Record<string, string> = { R: "빨간 구슬(R)", B: "파란 구슬(B)", O: "구멍(O)" };

const REASONS: Record<string, string> = {
  ImpossibleSize: "보드의 행과 열은 각각 3 이상 10 이하여야 합니다",
  RowWidth: "이 행의 칸 수가 보드의 너비와 다릅니다",
  RowCount: "행의 수가 크기 줄과 다릅니다(크기는 행, 열 순서입니다)",
  OpenBorder: "가장자리는 모두 벽(#)이어야 합니다",
  NoBoard: "보드가 없습니다",
  SeveralBoards: "보드가 여러 개 붙어 있습니다. 위아래로 나누어 주세요",
  BrokenRecord: "CSV 또는 JSON 형식이 올바르지 않습니다",
  Ambiguous:
    "표의 레코드가 어디서 끝나는지, 또는 어느 열이 보드인지 알 수 없습니다. board 열이 하나만 있는 CSV로 저장해 주세요",
  NotText:
    "텍스트가 아니거나 줄이 너무 깁니다. gzip이 아닌 압축 파일은 먼저 풀고, 스프레드시트나 Parquet 파일은 CSV로 저장해 주세요",
  Compressed: "이 형식의 압축은 풀 수 없습니다. 먼저 압축을 풀거나 gzip을 써 주세요",
  BrokenGzip:
    "압축을 풀지 못했습니다. gzip 파일이 잘렸거나, 손상되었거나, 너무 크거나, 여러 개를 이어 붙인 것입니다",
  Unreadable: "끝까지 읽을 수 없거나 손상되었습니다. 폴더라면 그 안의 파일을 놓아 주세요",
};

function why({ kind, symbol }: Damage): string {
  switch (kind) {
    case "MissingPiece":
      return `${PIECES[symbol ?? ""]}이 없습니다`;
    case "SecondPiece":
      return `${PIECES[symbol ?? ""]}이 두 개 이상 있습니다`;
    case "UnknownCell":
      return `쓸 수 없는 문자(${symbol})입니다. 칸은 # . R B O 중 하나입니다`;
    default:
      return REASONS[kind] ?? "읽을 수 없습니다";
  }
}

function warning(about: Warning): string {
  switch (about.kind) {
    case "Notes":
      return `보드가 아닌 줄 ${number(about.lines)}개를 건너뛰었습니다. 처음은 ${about.firstLine}번째 줄입니다.`;
    case "WrongCount":
      return `첫 줄에는 보드가 ${number(about.counted)}개라고 되어 있지만, 실제로는 ${number(about.found)}개입니다.`;
    case "LooksLikeTable":
      return "표처럼 보이지만 일반 텍스트로 읽었습니다. 보드가 있는 열의 이름을 board로 바꿔 주세요.";
  }
}

export const korean: typeof english = {
  code: "ko",
  language: "한국어",
  title: "구슬 탈출",
  rules: "보드를 기울여 파란 구슬(B)은 남기고 빨간 구슬(R)만 구멍에 넣으세요. 백준 13460번.",
  cannotStart: "이 브라우저에서는 실행할 수 없습니다. WebAssembly SIMD가 필요합니다.",

  board: "보드",
  mode: "모드",
  play: "플레이",
  draw: "그리기",
  undo: "되돌리기",
  redo: "다시 실행",
  wall: "벽",
  floor: "빈칸",
  red: "빨강",
  blue: "파랑",
  hole: "구멍",
  cell: (row, column) => `${row}행 ${column}열`,
  mendFirst: "입력 상자의 보드가 올바르지 않습니다. 고치거나 되돌려 주세요.",

  D: "아래로 기울이기",
  L: "왼쪽으로 기울이기",
  R: "오른쪽으로 기울이기",
  U: "위로 기울이기",
  hint: "힌트",
  restart: "처음부터",
  howToPlay: "방향키나 버튼을 누르거나, 보드를 밀어서 기울이세요.",
  played: (count, moves) => `${count}번째: ${moves}`,
  toGo: (count) => `${count}번 남았습니다.`,
  nothingMoves: "움직이지 않습니다.",
  unwinnable: "이제는 풀 수 없습니다. 되돌려 주세요.",
  lost: "실패: 파란 구슬이 빠졌습니다. 되돌리면 계속할 수 있습니다.",
  won: (count) => `${count}번 만에 성공!`,
  isFewest: "최소 횟수입니다.",
  fewest: (count) => `최소 횟수는 ${count}번입니다.`,

  tool: "놓을 것",
  rows: "행",
  columns: "열",
  howToDraw: "보드를 누르거나 드래그하세요. 방향키와 스페이스도 됩니다.",
  cannotPut: "가장자리는 벽이고, 구슬과 구멍은 서로 다른 칸에 있어야 합니다.",
  tooSmall: "구슬 두 개와 구멍을 놓기에는 너무 작은 크기입니다.",

  answer: "정답",
  hideAnswer: "정답 숨기기",
  showAnswer: "정답 보기",
  answerIsHidden:
    "직접 풀어 볼 수 있도록 정답을 숨겼습니다. 링크를 공유해도 정답은 보이지 않습니다.",
  noSoundBoard: "입력 상자에 올바른 보드를 넣으면 정답이 나옵니다.",
  withLimit: "10번 제한",
  noLimit: "제한 없음",
  licences: "라이선스",
  noneWithinLimit: "10번 안에 불가능 (-1)",
  noneAtAll: "풀 수 없음 (-1)",
  noSolution: "몇 번을 기울여도 풀 수 없는 보드입니다.",
  back: "한 단계 뒤로",
  forward: "한 단계 앞으로",
  watch: "풀이 재생",
  pause: "일시 정지",

  link: "링크 복사",
  copy: "보드 복사",
  save: "SVG 저장",
  copiedLink: "정답이 보이는 링크를 복사했습니다.",
  copiedPuzzle: "정답을 숨긴 링크를 복사했습니다.",
  copiedBoard: "백준 입력 형식으로 복사했습니다.",
  notCopied: "브라우저가 복사를 허용하지 않았습니다. 주소창이나 입력 상자에서 직접 복사해 주세요.",
  pictureTitle: (board) => `구슬 탈출 퍼즐 ${board}`,
  start: "시작",
  directions: { D: "아래", L: "왼쪽", R: "오른쪽", U: "위" },

  source: "보드 가져오기",
  paste: "붙여 넣거나 입력하세요",
  several: (count) => `보드 ${count}개 중 볼 번호`,
  solvedAsFile: "입력 상자에 넣기에는 너무 길어서 아래에서 파일로 풉니다.",
  wouldRunTogether:
    "위의 내용과 섞이게 되어 붙여 넣지 않았습니다. 내용을 바꾸려면 먼저 전체를 선택해 주세요.",
  tiltsNeeded: "푸는 데 필요한 횟수",
  random: "무작위 보드",
  noRandom: (most) => `1부터 ${most}까지의 정수를 입력해 주세요.`,
  records: "알려진 가장 긴 퍼즐",
  chooseRecord: "크기 선택",
  tilts: (count) => `${count}번`,

  file: "파일 한꺼번에 풀기",
  drop: "보드 파일을 이 페이지에 끌어다 놓으세요. 파일은 기기 밖으로 나가지 않습니다.",
  choose: "파일 선택",
  progress: "진행률",
  solving: (files) => `파일 ${number(files)}개를 푸는 중…`,
  cancel: "취소",
  cancelled: "취소했습니다.",
  failed: "파일을 풀 수 없습니다.",
  files: (count, refused) =>
    `파일 ${number(count)}개${refused > 0 ? `(풀지 못한 파일 ${number(refused)}개)` : ""}`,
  counts: (boards, damaged) =>
    `보드 ${number(boards)}개${damaged > 0 ? `, 잘못된 보드 ${number(damaged)}개` : ""}.`,
  place: (place) => `${number(place)}번 보드`,
  more: (count) => `잘못된 보드가 ${number(count)}개 더 있습니다.`,
  download: "정답 내려받기",
  tiltsColumn: "횟수",
  boardsColumn: "보드 수",
  shareColumn: "비율",

  where: (line, column) => `${line}번째 줄 ${column}번째 글자`,
  why,
  warning,
};
