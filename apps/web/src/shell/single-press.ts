/** The usual limit of a double click, in milliseconds. */
const DOUBLE_MS = 500;
/** How far apart the two taps of a double tap may land, in pixels. */
const FINGER = 24;

/** The browser counts a mouse's clicks, but not a key's presses nor, on every phone, taps. */
function repeats(press: PointerEvent, last?: PointerEvent): boolean {
  if (press.detail > 1) return true;
  if (!last || press.timeStamp - last.timeStamp > DOUBLE_MS) return false;
  if (press.detail === 0) return last.detail === 0;
  const distance = Math.hypot(press.clientX - last.clientX, press.clientY - last.clientY);
  return press.pointerType === 'touch' && distance <= FINGER;
}

/**
 * Makes a double click, a double tap, and Enter pressed twice or held, press one button once. It
 * watches the whole page, since the second press may meet another button: the opposite of the
 * first, the next row's, or a dialog's. Enter in a field clicks its form's button, so it counts too.
 * A button that is meant to be pressed in a row stands inside an element with `data-repeats`.
 */
export function ignoreRepeatedPresses(): void {
  let last: PointerEvent | undefined;
  let isHeld = false;
  const watch = <Type extends keyof WindowEventMap>(
    type: Type,
    listener: (event: WindowEventMap[Type]) => unknown,
  ): void => addEventListener(type, listener, { capture: true });

  watch('keydown', ({ key, repeat }) => {
    if (key === 'Enter' || key === ' ') isHeld = repeat;
    else last = undefined;
  });
  watch('keyup', () => (isHeld = false));
  watch('pointerdown', () => (isHeld = false));
  watch('input', () => (last = undefined));
  watch('click', (press) => {
    const isRepeat = isHeld || repeats(press, last);
    last = press;
    const button = press.target instanceof Element && press.target.closest('button');
    if (!isRepeat || !button || button.closest('[data-repeats]')) return;
    press.preventDefault();
    press.stopPropagation();
  });
}
