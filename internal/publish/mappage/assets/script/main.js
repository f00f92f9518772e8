import { App } from './app.js';
import { byId } from './dom.js';

new App(JSON.parse(byId('content').textContent));
