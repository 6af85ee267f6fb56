import {
  ImagePlus,
  Maximize,
  PenTool,
  RectangleHorizontal,
  RectangleVertical,
  Smartphone,
  X,
} from 'lucide';
import type { JSX } from 'preact';

import { pause } from '../state/clock.js';
import { isNarrow, toggleFullScreen } from '../state/layout.js';
import { comparison, comparisons } from '../state/panes.js';
import { capture, openCapture, PICTURE_TYPES } from '../state/pictures.js';
import { setOptions } from '../state/route.js';
import {
  entry,
  ground,
  isEditable,
  isEditing,
  settings,
  openPack,
  view,
  viewer,
} from '../state/session.js';
import { Button, FileButton, Segments, Select } from '../ui/controls.js';

const VIEWS = [
  { id: 'landscape', label: 'Landscape', icon: RectangleHorizontal },
  { id: 'portrait', label: 'Portrait', icon: RectangleVertical },
  { id: 'phone', label: 'Phone', about: 'One player’s phone', icon: Smartphone },
] as const;

export function Toolbar(): JSX.Element {
  const Compare = isNarrow.value ? Select : Segments;
  const locales = openPack.value?.info.locales ?? [];
  const own = capture.value ? 'My capture' : entry.value?.example?.backdrop && 'The game';
  return (
    <div class="toolbar">
      {isEditable.value && entry.value?.moment && !isNarrow.value && (
        <Button
          look="switch"
          icon={PenTool}
          label="Edit"
          shortcut="E"
          pressed={isEditing.value}
          onClick={toggleEditing}
        />
      )}
      <Segments
        label="Screen"
        value={view.value}
        choices={VIEWS}
        onChange={(id) => setOptions({ view: id })}
      />
      <Compare
        label="Compare"
        value={comparison.value}
        choices={comparisons.value}
        onChange={(id) => setOptions({ compare: id || undefined })}
      />
      <span class="spacer" />
      {viewer.value !== null && (
        <input
          type="text"
          class="viewer"
          aria-label="Whose phone"
          title="Whose phone"
          value={viewer.value}
          onInput={(event) => setOptions({ viewer: event.currentTarget.value })}
        />
      )}
      {locales.length > 1 && (
        <Select
          label="Language"
          value={settings.value.locale ?? locales[0] ?? ''}
          choices={locales.map((id) => ({ id, label: id }))}
          onChange={(locale) => setOptions({ locale })}
        />
      )}
      <Select
        label="Backdrop"
        value={!own && ground.value === 'dark' ? 'own' : ground.value}
        choices={[
          { id: 'own', label: own || 'Dark' },
          ...(own ? [{ id: 'dark', label: 'Dark' }] : []),
          { id: 'light', label: 'Light' },
          { id: 'clear', label: 'Clear' },
        ]}
        onChange={(id) => setOptions({ ground: id === 'own' ? undefined : id })}
      />
      {capture.value ? (
        <Button
          iconOnly
          icon={X}
          label="Remove my capture"
          onClick={() => (capture.value = undefined)}
        />
      ) : (
        <FileButton
          icon={ImagePlus}
          label="Use a capture of my game"
          accept={PICTURE_TYPES}
          onPick={(file) => void openCapture(file)}
        />
      )}
      {document.fullscreenEnabled && !isNarrow.value && (
        <Button iconOnly icon={Maximize} label="Full screen" onClick={toggleFullScreen} />
      )}
    </div>
  );
}

function toggleEditing(): void {
  const starts = !isEditing.peek();
  setOptions(starts ? { edit: 'on', compare: undefined } : { edit: undefined });
  if (starts) pause();
}
