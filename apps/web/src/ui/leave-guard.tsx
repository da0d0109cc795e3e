import { useEffect, useId, useRef, type ReactNode } from 'react';
import { useBlocker } from 'react-router';

/**
 * Asks before unsaved work is lost to a link, to Back, or to closing or reloading the tab.
 * The router heeds one guard, so a page has one at most.
 */
export function LeaveGuard({ when }: { when: boolean }): ReactNode {
  const blocker = useBlocker(
    ({ currentLocation, nextLocation }) =>
      when && currentLocation.pathname !== nextLocation.pathname,
  );
  useEffect(() => {
    if (!when) return;
    const ask = (event: BeforeUnloadEvent): void => event.preventDefault();
    addEventListener('beforeunload', ask);
    return () => removeEventListener('beforeunload', ask);
  }, [when]);
  if (blocker.state !== 'blocked') return null;
  return <Question onStay={() => blocker.reset()} onLeave={() => blocker.proceed()} />;
}

function Question({ onStay, onLeave }: { onStay: () => void; onLeave: () => void }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onStay}>
      <header>
        <h2 id={id}>Leave without saving?</h2>
      </header>
      <p>What you typed or chose on this page is not saved, and would be lost.</p>
      <div className="row">
        <button type="button" className="primary" onClick={() => dialog.current?.close()}>
          Stay
        </button>
        <button type="button" onClick={onLeave}>
          Leave and lose it
        </button>
      </div>
    </dialog>
  );
}
