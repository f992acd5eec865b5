/** The evidence accuses somebody. No other trouble may exit with it. */
export const EXIT_FAILED = 1;
