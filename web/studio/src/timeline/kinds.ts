import {
  Circle,
  CircleDot,
  Clapperboard,
  Cloud,
  Component,
  Group,
  type IconNode,
  Image,
  MousePointerClick,
  PaintBucket,
  Sparkles,
  Spline,
  Square,
  Star,
  Sun,
  SunDim,
  Type,
} from 'lucide';

/** The icon of each kind of layer, and the family whose colour it has. */
const KINDS: Record<string, [IconNode, string]> = {
  moment: [Clapperboard, 'moment'],
  play: [Clapperboard, 'group'],
  use: [Component, 'group'],
  ground: [PaintBucket, 'shape'],
  rect: [Square, 'shape'],
  circle: [Circle, 'shape'],
  star: [Star, 'shape'],
  path: [Spline, 'shape'],
  image: [Image, 'shape'],
  text: [Type, 'text'],
  button: [MousePointerClick, 'text'],
  glow: [SunDim, 'light'],
  halo: [CircleDot, 'light'],
  rays: [Sun, 'light'],
  cloud: [Cloud, 'light'],
  particles: [Sparkles, 'light'],
  stream: [Sparkles, 'light'],
};

export function lookOf(kind: string): { icon: IconNode; family: string } {
  const [icon, family] = KINDS[kind] ?? [Group, 'group'];
  return { icon, family };
}
