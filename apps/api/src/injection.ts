/** The injection token of the server's `Config`. */
export const CONFIG = Symbol('config');
