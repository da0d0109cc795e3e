import { useRef, useState, type ReactNode } from 'react';

/** Text to copy. `what` ends the button's name, "Copy …". */
export function Copyable({ text, what }: { text: string; what: string }): ReactNode {
  const block = useRef<HTMLPreElement>(null);
  const [outcome, setOutcome] = useState('');
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome('Copied');
    } catch {
      // A site on plain HTTP has no clipboard.
      getSelection()?.selectAllChildren(block.current as HTMLElement);
      setOutcome('Selected: press Ctrl-C');
    }
  };
  return (
    <div className="copyable">
      <button type="button" onClick={() => void copy()} onBlur={() => setOutcome('')}>
        <span aria-live="polite">{outcome || 'Copy'}</span>
        <span className="unseen"> {what}</span>
      </button>
      <pre ref={block}>{text}</pre>
    </div>
  );
}
