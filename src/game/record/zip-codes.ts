// The numbers by which a ZIP entry says how it is locked and packed.
export const AES_256 = 3;
export const AE_2 = 2;
export const STORED = 0;
