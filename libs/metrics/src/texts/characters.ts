/** One text at a time, with its UTF-16 code units in an array, which is far faster to read than a string. */
export class Characters {
  text = '';
  /** The code units, followed by a 0. */
  codes = new Uint16Array(256);

  load(text: string): this {
    const { length } = text;
    if (this.codes.length <= length) this.codes = new Uint16Array(2 * length);
    const { codes } = this;
    for (let at = 0; at < length; at++) codes[at] = text.charCodeAt(at);
    codes[length] = 0;
    this.text = text;
    return this;
  }
}
