/** The worked example of the page. A test plays it through the real reducer. */
export const EXAMPLE = {
  sequences: {
    white: '2:6 4:4 1:3 5:2 4:1 6:3 2:1 5:5 3:4 6:1 1:2 4:6',
    black: '3:3 6:2 5:1 2:4 1:6 1:5 6:2 3:2 2:1 5:3 4:2 1:1',
  },
  offsets: { white: 2, black: 3 },
  /** What became of both sequences' throws, each from its start. */
  uses: ['draw', 'draw', 2, 3],
  log: [
    '[Game 1 "ID: 1042. Start dice: white(2) black(3)"]',
    'who starts: white 6:1 black 1:6',
    '1. white 6:1 13/7 8/7',
    '2. black 6:4 24/20 13/7',
    '3. white 2:1 13/11 6/5',
  ],
} as const;
