import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

import { Button, Prose } from './controls.js';
import { type Beside, closePopup, showPopup } from './popup.js';

interface Question {
  label: string;
  suggestion: string;
  about?: string;
  taken?: readonly string[];
  answer: (name: string) => unknown;
}

/** Asks for a name. Spaces in it become hyphens. */
export function askName(beside: Beside, question: Question): void {
  showPopup({ label: question.label, beside, render: () => <Prompt {...question} /> });
}

function Prompt({ label, suggestion, about, taken = [], answer }: Question): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.select(), []);
  const submit = (event: Event): void => {
    event.preventDefault();
    const name = input.current?.value.trim().replace(/\s+/g, '-') ?? '';
    if (name !== suggestion && taken.includes(name)) {
      input.current?.setCustomValidity('That name is taken: choose another.');
      input.current?.reportValidity();
      return;
    }
    closePopup();
    if (name) answer(name);
  };
  return (
    <form class="prompt" onSubmit={submit}>
      <label>
        {label}
        <input
          ref={input}
          type="text"
          spellcheck={false}
          defaultValue={suggestion}
          onInput={(event) => event.currentTarget.setCustomValidity('')}
        />
      </label>
      <Button submits look="primary" label="OK" />
      {about && (
        <p class="hint">
          <Prose text={about} />
        </p>
      )}
    </form>
  );
}
