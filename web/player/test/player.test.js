// One file, so that all share one browser.

import './stage.js';
import './page.js';
import './sound.js';
import './text.js';
import './preview.js';
import './loading.js';
import './parity.js';
import './package.js';
