import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

import { runJob } from '../data/api.js';
import type { ExportResult, JobProgress } from '../data/wire.js';
import { fileSize, messageOf, title } from '../format.js';
import { pause } from '../state/clock.js';
import { entry, ground, isBare, packId, shownCapture } from '../state/session.js';
import { Button, Meter, Prose, Row, Select, Toggle } from '../ui/controls.js';
import { Dialog } from './dialog.js';
import { type Choices, FORMATS, prepareRequest, sizeFor } from './formats.js';

const SIDES = [640, 960, 1280, 1920, 3840];

type Phase =
  | { is: 'choosing'; fault?: string }
  | { is: 'running'; progress?: JobProgress }
  | { is: 'done'; address: string; name: string; bytes: number };

export function ExportDialog(): JSX.Element {
  const [choices, setChoices] = useState<Choices>({
    format: FORMATS[0],
    side: 1920,
    isTransparent: ground.value === 'clear',
    isBefore: false,
  });
  const [phase, setPhase] = useState<Phase>({ is: 'choosing' });
  const stop = useRef(new AbortController());
  const link = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    pause();
    return () => stop.current.abort();
  }, []);
  useEffect(() => link.current?.click(), [phase.is]);

  const { format } = choices;
  const choose = (changes: Partial<Choices>): void => {
    setChoices({ ...choices, ...changes });
    setPhase({ is: 'choosing' });
  };
  const start = async (): Promise<void> => {
    stop.current = new AbortController();
    const { signal } = stop.current;
    setPhase({ is: 'running' });
    const request = await prepareRequest(choices);
    const done = await runJob<ExportResult>(
      `api/packs/${packId.value}/export`,
      request,
      signal,
      (progress) => setPhase({ is: 'running', progress }),
    );
    const name = `${entry.value?.name}${choices.isBefore ? '-before' : ''}${format.ending}`;
    setPhase(
      done
        ? { is: 'done', address: `${done.address}/file`, name, bytes: done.result.bytes }
        : { is: 'choosing' },
    );
  };
  const onSubmit = (): void =>
    void start().catch((fault) => setPhase({ is: 'choosing', fault: messageOf(fault) }));

  return (
    <Dialog heading={`Export ${title(entry.value?.name ?? '')}`} onSubmit={onSubmit}>
      <fieldset disabled={phase.is === 'running'}>
        <div class="formats" role="radiogroup" aria-label="Format">
          {FORMATS.map((each) => (
            <label key={each.label}>
              <input
                type="radio"
                name="format"
                checked={each === format}
                onChange={() =>
                  choose({
                    format: each,
                    fps: undefined,
                    side: each.label === 'GIF' ? 960 : choices.side,
                  })
                }
              />
              <strong>{each.label}</strong>
              <span>{each.about}</span>
            </label>
          ))}
        </div>
        <ExportOptions choices={choices} choose={choose} />
      </fieldset>
      {phase.is === 'choosing' && phase.fault && (
        <p class="callout fault" role="alert">
          <Prose text={phase.fault} />
        </p>
      )}
      <div class="dialog-actions">
        {phase.is === 'running' && <Meter label="Exporting" progress={phase.progress} />}
        <p role="status">
          {phase.is === 'done' && (
            <>
              Exported{' '}
              <a ref={link} href={phase.address} download={phase.name}>
                {phase.name}
              </a>{' '}
              <span class="quiet">{fileSize(phase.bytes)}</span>
            </>
          )}
        </p>
        {phase.is === 'running' ? (
          <Button look="outlined" label="Stop" onClick={() => stop.current.abort()} />
        ) : (
          <Button look="primary" label="Export" onClick={onSubmit} />
        )}
      </div>
    </Dialog>
  );
}

function ExportOptions({
  choices,
  choose,
}: {
  choices: Choices;
  choose: (changes: Partial<Choices>) => void;
}): JSX.Element {
  const { format, side, fps, isTransparent, isBefore } = choices;
  const rates = (format.rates ?? []).map((rate) => ({
    id: String(rate),
    label: `${rate} a second`,
  }));
  const hasGame = !isBare.value && !!(shownCapture.value ?? entry.value?.example?.backdrop);
  return (
    <div class="form">
      <Row label="Size">
        <Select
          label="Size"
          value={String(side)}
          disabled={!format.hasPicture}
          choices={SIDES.map((each) => ({ id: String(each), label: sizeFor(each).join(' × ') }))}
          onChange={(id) => choose({ side: Number(id) })}
        />
      </Row>
      <Row label="Frames">
        <Select
          label="Frames"
          value={String(fps ?? format.rates?.[0] ?? '')}
          disabled={!format.rates}
          choices={format.rates ? rates : [{ id: '', label: '–' }]}
          onChange={(id) => choose({ fps: Number(id) })}
        />
      </Row>
      <Row label="Transparent">
        <Toggle
          label="Transparent"
          isOn={isTransparent && !!format.hasAlpha}
          disabled={!format.hasAlpha}
          onChange={(isOn) => choose({ isTransparent: isOn, isBefore: false })}
        />
      </Row>
      {hasGame && (
        <Row label="Before" about="The game without the moment">
          <Toggle
            label="Before"
            isOn={isBefore}
            disabled={!format.hasPicture}
            onChange={(isOn) => choose({ isBefore: isOn, isTransparent: false })}
          />
        </Row>
      )}
    </div>
  );
}
