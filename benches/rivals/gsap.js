// `gsap.js TWEENS SAMPLES`: the milliseconds that GSAP takes to sample tweens of plain objects.

import assert from 'node:assert/strict';

import { gsap } from 'gsap';

const ROUNDS = 9;
const [tweens, samples] = process.argv.slice(2).map(Number);

const timeline = gsap.timeline({ paused: true });
const targets = Array.from({ length: tweens }, () => ({ x: 0, y: 0, scale: 0.5, opacity: 1 }));
// GSAP's `power2` is the cubic.
const goal = { x: 500, y: 300, scale: 2, opacity: 0.2, duration: 1, ease: 'power2.out' };
for (const target of targets) timeline.to(target, { ...goal }, 0);

let quickest = Infinity;
for (let round = 0; round < ROUNDS; round++) {
  timeline.time(0);
  const start = performance.now();
  for (let sample = 0; sample < samples; sample++) timeline.time(sample / samples);
  quickest = Math.min(performance.now() - start, quickest);
}

timeline.time(0.5);
assert.equal(targets.at(-1).x, 437.5);
console.log(quickest);
gsap.ticker.sleep();
