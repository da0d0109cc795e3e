/** The injection token of the server's `Config`. */
export const CONFIG = Symbol('config');

/** The injection token of the server's `Log`. */
export const LOG = Symbol('log');

/** The injection token of the site's data key. */
export const DATA_KEY = Symbol('data key');
