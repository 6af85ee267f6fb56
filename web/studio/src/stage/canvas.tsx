/** What lies over the picture while it is being edited: outlines, handles and guides. */

import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';

import { source } from '../edit/context.js';
import { openSelection, typedLayer } from '../edit/layers.js';
import { pickAction } from '../edit/menus.js';
import { layerWith, selectedLayers, selectLayers } from '../edit/selection.js';
import { isPlaying } from '../state/clock.js';
import { viewport } from '../state/session.js';
import { type Box, boxes, boxesAt, boxOf, cornersOf, placement } from './boxes.js';
import { addDropped } from './dropping.js';
import {
  aids,
  nudgeSelection,
  pressHandle,
  pressKnob,
  pressStage,
  stageSize,
  type Surface,
} from './gestures.js';
import { TextEditor } from './text-editor.js';

const HANDLE_PX = 8;
const KNOB_PX = 22;
const LEAST_BOX_PX = 28;
/** A shorter side has no handle in its middle. */
const LEAST_EDGE_PX = 30;

export function Canvas({ width }: { width: number }): JSX.Element {
  const svg = useRef<SVGSVGElement>(null);
  const [hovered, setHovered] = useState<number>();
  const [left = 0, top = 0, scale = 1] = placement.value;
  const view = new DOMRect(
    -left / scale,
    -top / scale,
    viewport.value.width / scale,
    viewport.value.height / scale,
  );
  const surface: Surface = {
    pixel: view.width / width,
    pointOf: ({ clientX, clientY }) =>
      new DOMPoint(clientX, clientY).matrixTransform(svg.current?.getScreenCTM()?.inverse()),
  };
  const openMenu = (event: MouseEvent): void => {
    event.preventDefault();
    const hits = boxesAt(surface.pointOf(event)).map(({ layer }) => layer);
    if (hits[0] && !hits.some((layer) => selectedLayers.value.includes(layer)))
      selectLayers([hits[0].id]);
    pickAction(event);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter') {
      event.preventDefault();
      openSelection();
    } else nudgeSelection(event);
  };
  const typed = layerWith(typedLayer.value ?? null);
  return (
    <>
      <div
        class="canvas"
        role="application"
        tabIndex={0}
        aria-label="Layers on the stage"
        aria-description="Arrow keys move the selected layers, plus and minus scale them, and comma and full stop turn them."
        onKeyDown={onKeyDown}
        onPointerDown={(press) => pressStage(press, surface)}
        onPointerMove={(event) =>
          setHovered(
            event.buttons || isPlaying.value
              ? undefined
              : boxesAt(surface.pointOf(event))[0]?.layer.id,
          )
        }
        onPointerLeave={() => setHovered(undefined)}
        onDblClick={openSelection}
        onContextMenu={openMenu}
        onDragOver={(event) => event.preventDefault()}
        onDrop={(event) => addDropped(event, surface)}
      >
        <svg
          ref={svg}
          viewBox={`${view.x} ${view.y} ${view.width} ${view.height}`}
          aria-hidden="true"
        >
          {!isPlaying.value && !typed && <Marks surface={surface} hovered={hovered} />}
        </svg>
        {source.value?.layers.length === 0 && (
          <p>
            Nothing here yet. Choose a layer on the left, or press <kbd>A</kbd>.
          </p>
        )}
      </div>
      {typed && <TextEditor key={typed.id} layer={typed} view={view} pixel={surface.pixel} />}
    </>
  );
}

function Marks({ surface, hovered }: { surface: Surface; hovered?: number }): JSX.Element {
  const chosen = selectedLayers.value;
  const held = chosen.length === 1 && chosen[0] ? boxOf(chosen[0]) : undefined;
  const outlined = boxes.value.filter(
    ({ layer }) => layer.id === hovered || chosen.includes(layer),
  );
  const { x, y, marquee } = aids.value ?? {};
  const size = stageSize();
  return (
    <>
      {outlined.map((box, index) => (
        <polygon
          key={index}
          class={
            chosen.includes(box.layer) && box === boxOf(box.layer) ? 'outline' : 'outline faint'
          }
          points={cornersOf(box.bounds, box.transform)
            .map((at) => `${at.x},${at.y}`)
            .join(' ')}
        />
      ))}
      {held && <Handles box={held} surface={surface} />}
      {x !== undefined && <line class="guide" x1={x} x2={x} y2={size.y} />}
      {y !== undefined && <line class="guide" y1={y} y2={y} x2={size.x} />}
      {marquee && (
        <rect
          class="marquee"
          x={marquee.x}
          y={marquee.y}
          width={marquee.width}
          height={marquee.height}
        />
      )}
    </>
  );
}

function Handles({ box, surface }: { box: Box; surface: Surface }): JSX.Element {
  const { pixel } = surface;
  // They stand back from a small box, and leave its middle free to drag.
  const { a, b, c, d } = box.transform;
  const width = Math.max(box.bounds.width, (LEAST_BOX_PX * pixel) / (Math.hypot(a, b) || 1));
  const height = Math.max(box.bounds.height, (LEAST_BOX_PX * pixel) / (Math.hypot(c, d) || 1));
  const { left, right, top: upper, bottom: lower } = box.bounds;
  const frame = new DOMRect(
    (left + right - width) / 2,
    (upper + lower - height) / 2,
    width,
    height,
  );
  const corners = cornersOf(frame, box.transform);
  const edges = corners.map((from, index) => {
    const to = corners[(index + 1) % 4] ?? from;
    const [x, y] = [(from.x + to.x) / 2, (from.y + to.y) / 2];
    return { x, y, length: Math.hypot(to.x - from.x, to.y - from.y) };
  });
  const [top = box.pivot, , bottom = box.pivot] = edges;
  const up = Math.atan2(top.y - bottom.y, top.x - bottom.x);
  const knob = {
    x: top.x + Math.cos(up) * KNOB_PX * pixel,
    y: top.y + Math.sin(up) * KNOB_PX * pixel,
  };
  const handle = (at: { x: number; y: number }, name: string, axis?: 'x' | 'y'): JSX.Element => {
    const eighth = Math.round(Math.atan2(at.y - box.pivot.y, at.x - box.pivot.x) / (Math.PI / 4));
    const side = (axis ? HANDLE_PX - 2 : HANDLE_PX) * pixel;
    return (
      <g
        key={name}
        class="handle"
        data-handle={name}
        style={{ cursor: `${['ew', 'nwse', 'ns', 'nesw'].at(eighth % 4)}-resize` }}
        onPointerDown={(press) => pressHandle(press, surface, box, axis)}
      >
        <circle class="reach" cx={at.x} cy={at.y} r={HANDLE_PX * pixel} />
        <rect x={at.x - side / 2} y={at.y - side / 2} width={side} height={side} rx={1.5 * pixel} />
      </g>
    );
  };
  return (
    <>
      <circle class="pivot" cx={box.pivot.x} cy={box.pivot.y} r={3 * pixel} />
      <line class="outline" x1={top.x} y1={top.y} x2={knob.x} y2={knob.y} />
      <g
        class="handle knob"
        data-handle="turn"
        onPointerDown={(press) => pressKnob(press, surface, box)}
      >
        <circle class="reach" cx={knob.x} cy={knob.y} r={(HANDLE_PX + 2) * pixel} />
        <circle cx={knob.x} cy={knob.y} r={4.5 * pixel} />
      </g>
      {edges.map(
        (edge, index) =>
          edge.length > LEAST_EDGE_PX * pixel &&
          handle(edge, `edge-${index}`, index % 2 ? 'x' : 'y'),
      )}
      {corners.map((corner, index) => handle(corner, `corner-${index}`))}
    </>
  );
}
