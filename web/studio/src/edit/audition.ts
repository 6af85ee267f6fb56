/** Plays a sound by itself, while it is being chosen or tuned. */

import { soundOf } from 'fanfare/internal';

import { complain } from '../state/notice.js';
import { openPack, settings } from '../state/session.js';

const FADE_SECONDS = 0.01;

let context: AudioContext | undefined;
let playing: GainNode | undefined;
let turn = 0;

/** It takes the place of the one before. */
export function audition(name: string, { gain = 1, pitch = 0, pan = 0 } = {}): void {
  const [pack, ownTurn] = [openPack.peek()?.pack, (turn += 1)];
  if (!pack || settings.peek().muted) return;
  soundOf(pack, name).then((buffer) => {
    if (!buffer || ownTurn !== turn) return;
    context ??= new AudioContext();
    playing?.gain.setTargetAtTime(0, context.currentTime, FADE_SECONDS);
    playing = new GainNode(context, { gain });
    const voice = new AudioBufferSourceNode(context, { buffer, playbackRate: 2 ** (pitch / 12) });
    voice
      .connect(playing)
      .connect(new StereoPannerNode(context, { pan }))
      .connect(context.destination);
    voice.start();
  }, complain);
}
