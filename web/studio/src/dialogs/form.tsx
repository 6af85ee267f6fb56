import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';

import { messageOf } from '../format.js';
import { dialog } from '../state/layout.js';
import { Button, Prose, Row } from '../ui/controls.js';
import { Dialog } from './dialog.js';

interface FormDialogProps {
  heading: string;
  verb: string;
  /** The dialog closes once this has resolved, and shows why if it is rejected. */
  run: () => Promise<void>;
  children: ComponentChildren;
}

export function FormDialog({ heading, verb, run, children }: FormDialogProps): JSX.Element {
  const [fault, setFault] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  const submit = async (): Promise<void> => {
    const own = dialog.peek();
    setBusy(true);
    try {
      await run();
      if (dialog.peek() === own) dialog.value = undefined;
    } catch (refusal) {
      setFault(messageOf(refusal));
      setBusy(false);
    }
  };
  return (
    <Dialog heading={heading} onSubmit={() => void submit()}>
      {children}
      {fault && (
        <p class="callout fault" role="alert">
          <Prose text={fault} />
        </p>
      )}
      <div class="dialog-actions">
        <Button submits look="primary" label={verb} disabled={isBusy} />
      </div>
    </Dialog>
  );
}

/** Spaces become hyphens as they are typed. */
export function NameRow(props: {
  label: string;
  name: string;
  onChange: (name: string) => void;
}): JSX.Element {
  return (
    <Row label={props.label}>
      <input
        type="text"
        aria-label={props.label}
        required
        spellcheck={false}
        value={props.name}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => props.onChange(event.currentTarget.value.replace(/\s/g, '-'))}
      />
    </Row>
  );
}
