/** Known at the build, which therefore leaves out what the offline file does not use. */
export const IS_SINGLE_FILE = import.meta.env.MODE === 'single-file';
