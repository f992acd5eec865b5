/** The evidence accuses somebody. No other trouble may exit with it. */
export const EXIT_FAILED = 1;
export const EXIT_UNUSABLE_INPUT = 2;
export const EXIT_CRASH = 3;
