/** Runs a frame's commands on a canvas, and on the surfaces that they ask for. */

import { drawBacking, fillRun } from '../text/draw.js';
import { clearSheet, within } from './canvas.js';
import type { Command } from './commands.js';
import { applyFilter } from './filters/filter.js';
import { drawLight, drawSoftRun } from './light.js';
import { drawRaster } from './raster.js';
import { drawRibbon } from './ribbon.js';
import { drawShape, flood, outline } from './shape.js';
import { drawParticles } from './particles.js';
import { drawSprites } from './sprites.js';
import { composite, turn } from './surface.js';
import { Target } from './target.js';

/** Runs commands from `start` through the `Finish` of this target, and returns where that ends. */
export function run(target: Target, commands: readonly Command[], start = 0): number {
  const { context, scene } = target;
  let next = start;
  while (next < commands.length) {
    const drawn = drawSoftRun(target, commands, next);
    next += drawn;
    if (drawn > 0) continue;
    const command = commands[next++]!;
    switch (command.is) {
      case 'Shape':
        drawShape(target, command.shape);
        break;
      case 'Flood':
        flood(target, command.place, command.paint);
        break;
      case 'FillRun':
        fillRun(target, command.fill);
        break;
      case 'Backing':
        drawBacking(target, command.backing);
        break;
      case 'Raster':
        drawRaster(target, command.raster);
        break;
      case 'Light':
        drawLight(target, command.light);
        break;
      case 'Particles':
        drawParticles(target, command.particles);
        break;
      case 'Sprites':
        drawSprites(target, command.batch);
        break;
      case 'Ribbon':
        drawRibbon(target, command.ribbon);
        break;
      case 'PushClip':
        context.save();
        context.setTransform(...command.transform);
        context.clip(outline(command.geometry));
        break;
      case 'PopClip':
        context.restore();
        break;
      case 'Begin': {
        const { id, width, height } = command.surface;
        const sheet = clearSheet(scene.surfaces[id]?.context, width, height);
        scene.surfaces[id] = sheet;
        within(sheet, () => (next = run(new Target(scene, sheet), commands, next)));
        break;
      }
      case 'Finish':
        return next;
      case 'Filter':
        within(scene.surfaces[command.surface.id]!, (sheet) =>
          applyFilter(sheet, command.filter, scene.surfaces),
        );
        break;
      case 'Composite':
        composite(target, command.composite);
        break;
      case 'Turn':
        turn(target, command.turn);
        break;
      default:
        command satisfies never;
    }
  }
  return next;
}
