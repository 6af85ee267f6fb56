/** A link of a chain, on paper. */

import type { ComponentChildren, JSX } from 'preact';

import { trace } from '../drawing.js';
import type { ChainLink, Content, Stroke } from '../view.js';
import { INKS, NIBS, SIDE } from '../wire.js';
import { Avatar } from './avatar.js';

type PictureProps = JSX.SVGAttributes<SVGSVGElement> & { strokes: Stroke[] };

export function Picture({ strokes, ...rest }: PictureProps): JSX.Element {
  return (
    <svg
      class="picture"
      viewBox={`0 0 ${SIDE} ${SIDE}`}
      role="img"
      aria-label="A drawing"
      {...rest}
    >
      {strokes.map((stroke) => (
        <path d={trace(stroke)} stroke={INKS[stroke.ink]} stroke-width={NIBS[stroke.nib]} />
      ))}
    </svg>
  );
}

export function Paper({ content }: { content: Content }): JSX.Element {
  return (
    <span class="card paper">
      {'words' in content ? (
        <bdi data-long={content.words.length > 50}>{content.words}</bdi>
      ) : (
        <Picture strokes={content.strokes} />
      )}
    </span>
  );
}

type SheetProps = { link: ChainLink; children?: ComponentChildren };

export function Sheet({ link: { author, content }, children }: SheetProps): JSX.Element {
  return (
    <span class="sheet">
      <Paper content={content} />
      <span class="byline">
        <Avatar name={author} mood="happy" />
        <bdi>{author}</bdi>
      </span>
      {children}
    </span>
  );
}
