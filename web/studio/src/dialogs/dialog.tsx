import { X } from 'lucide';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

import { dialog } from '../state/layout.js';
import { Button } from '../ui/controls.js';

interface DialogProps {
  heading: string;
  children: ComponentChildren;
  onSubmit?: () => void;
}

export function Dialog({ heading, children, onSubmit }: DialogProps): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => element.current?.showModal(), []);
  const submit = (event: Event): void => {
    event.preventDefault();
    onSubmit?.();
  };
  return (
    <dialog
      ref={element}
      aria-labelledby="dialog-heading"
      onClose={() => (dialog.value = undefined)}
    >
      <form onSubmit={submit}>
        <h2 id="dialog-heading">{heading}</h2>
        {children}
        <div class="dialog-close">
          <Button iconOnly icon={X} label="Close" onClick={() => element.current?.close()} />
        </div>
      </form>
    </dialog>
  );
}
