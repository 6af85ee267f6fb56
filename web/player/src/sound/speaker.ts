/** Plays the engine's own samples through Web Audio, as its mixer would. */

import type { EventOf } from '../types.js';
import { acquireContext, isStarting, releaseContext, unlockWithoutEvent } from './output.js';

export type Output = AudioContext | AudioNode | false | undefined;

/** Seconds in which a silenced sound fades. */
const STOP_FADE = 0.006;
/** A sound that is cut to a length fades over half of it, and this many seconds at most. */
const LONGEST_FADE = 0.4;
/** Takes back what the limiter adds to quiet sound. */
const MAKE_UP = 0.877;

/** How to play one sound event. Times are seconds on the listener's clock. */
export interface Timing {
  /** How long until it starts. Below zero, it is already that far under way. */
  delay: number;
  /** How long from now until it is silenced. */
  until?: number;
  rate?: number;
  gain?: number;
}

interface Voice {
  play: number | undefined;
  source: AudioBufferSourceNode;
  /** Only a silence moves this. */
  gate: GainNode;
  start: number;
}

export class Speaker {
  readonly #context: BaseAudioContext | undefined;
  readonly #destination: AudioNode | undefined;
  readonly #isShared: boolean;
  /** The volume, the limiter and its make-up. Made for the first sound. */
  #chain: [GainNode, DynamicsCompressorNode, GainNode] | undefined;
  #volume = 1;
  readonly #voices = new Set<Voice>();

  constructor(output: Output) {
    const target = output === false ? undefined : (output ?? acquireContext());
    this.#isShared = output == null && target !== undefined;
    this.#destination = target && ('destination' in target ? target.destination : target);
    this.#context = this.#destination?.context;
  }

  get isRunning(): boolean {
    return this.#context?.state === 'running';
  }

  /** Calls back once the context runs, if a gesture has unlocked it. Otherwise never. */
  whenStarted(run: () => void): void {
    const context = this.#context;
    if (!context) return;
    unlockWithoutEvent(context);
    if (isStarting(context)) context.addEventListener('statechange', run, { once: true });
  }

  set volume(volume: number) {
    this.#volume = volume;
    this.#chain?.[0].gain.setTargetAtTime(volume, this.#context!.currentTime, STOP_FADE / 3);
  }

  /** While the context is locked this does nothing, so that no sound waits to play later. */
  play(
    event: EventOf<'sound'>,
    buffer: AudioBuffer | undefined,
    timing: Timing,
    most: number,
  ): void {
    const context = this.#context;
    if (!context || !buffer || !this.isRunning || !(event.gain > 0)) return;
    const { delay, until = Infinity, rate = 1, gain = 1 } = timing;
    const playbackRate = 2 ** (Math.min(Math.max(event.pitch, -48), 48) / 12) * rate;
    const cut = (event.length ?? Infinity) / 1000 / rate;
    const remains = Math.min(delay + Math.min(buffer.duration / playbackRate, cut), until);
    if (remains <= Math.max(delay, 0)) return;

    const now = context.currentTime;
    const start = now + Math.max(delay, 0);
    const source = new AudioBufferSourceNode(context, { buffer, playbackRate });
    const level = Math.min(event.gain, 16) * gain;
    const [envelope, gate] = [new GainNode(context, { gain: level }), new GainNode(context)];
    if (delay < 0) {
      // It starts in the middle of a wave, which would click.
      envelope.gain.setValueAtTime(0, now).linearRampToValueAtTime(level, now + STOP_FADE / 2);
    }
    const fade = delay + cut <= remains ? Math.min(cut / 2, LONGEST_FADE / rate) : STOP_FADE;
    const fadeFrom = Math.max(now + remains - fade, start + STOP_FADE / 2);
    envelope.gain.setValueAtTime(level, fadeFrom);
    envelope.gain.linearRampToValueAtTime(0, Math.max(now + remains, fadeFrom));
    panned(source.connect(envelope), event.pan).connect(gate).connect(this.#input(context));

    const voice = { play: event.play, source, gate, start };
    source.onended = () => {
      this.#voices.delete(voice);
      gate.disconnect();
    };
    source.start(start, Math.max(-delay, 0) * playbackRate);
    source.stop(now + remains);
    this.#voices.add(voice);
    const [oldest] = this.#voices;
    if (oldest && this.#voices.size > most) this.#stop(oldest);
  }

  /** Stops the sounds of one play, or all. */
  silence(play?: number): void {
    for (const voice of this.#voices) {
      if (play === undefined || voice.play === play) this.#stop(voice);
    }
  }

  destroy(): void {
    this.silence();
    const last = this.#chain?.[2];
    if (last) setTimeout(() => last.disconnect(), 50);
    if (this.#isShared) releaseContext();
  }

  #stop(voice: Voice): void {
    const { source, gate, start } = voice;
    const now = source.context.currentTime;
    this.#voices.delete(voice);
    // A suspended context would play the fade whenever it resumes.
    if (start > now || !this.isRunning) gate.disconnect();
    gate.gain.setValueAtTime(1, now).linearRampToValueAtTime(0, now + STOP_FADE);
    source.stop(now + STOP_FADE);
  }

  #input(context: BaseAudioContext): AudioNode {
    if (!this.#chain) {
      const limit = { threshold: -2, knee: 0, ratio: 20, attack: 0.001, release: 0.25 };
      this.#chain = [
        new GainNode(context, { gain: this.#volume }),
        new DynamicsCompressorNode(context, limit),
        new GainNode(context, { gain: MAKE_UP }),
      ];
      this.#chain[0].connect(this.#chain[1]).connect(this.#chain[2]).connect(this.#destination!);
    }
    return this.#chain[0];
  }
}

/** At equal power, with each side kept to itself. A stereo panner would fold one into the other. */
function panned(input: AudioNode, pan: number): AudioNode {
  if (pan === 0) return input;
  const { context } = input;
  const sides = input.connect(context.createChannelSplitter(2));
  const both = context.createChannelMerger(2);
  [1 - pan, 1 + pan].forEach((power, side) => {
    const gain = Math.sqrt(Math.min(Math.max(power, 0), 2));
    sides.connect(new GainNode(context, { gain }), side).connect(both, 0, side);
  });
  return both;
}
