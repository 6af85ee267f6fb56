// One file, so that all share one browser.

import './stage.js';
import './feedback.js';
import './memory.js';
import './page.js';
import './fullscreen.js';
import './sound.js';
import './text.js';
import './art.js';
import './preview.js';
import './loading.js';
import './webgl.js';
import './adapters.js';
import './parity.js';
import './package.js';
import './node.js';
