import './styles/base.css';
import './styles/controls.css';
import './styles/shell.css';
import './styles/gallery.css';
import './styles/stage.css';
import './styles/timeline.css';
import './styles/inspector.css';
import './styles/dialogs.css';
import './styles/popup.css';
import './styles/editor.css';
import './styles/design.css';

import { render } from 'preact';

import { keepToken } from './data/token.js';
import { followWorkspace } from './data/workspace.js';
import { App } from './shell/app.js';
import { listenForKeys } from './shell/keys.js';

keepToken();
render(<App />, document.getElementById('studio') ?? document.body);
listenForKeys();
void followWorkspace();
